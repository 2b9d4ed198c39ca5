// A wasm engine starts with slow code and swaps in optimised code only between calls. So a loop
// over a whole tree is quick the first time only as many short calls.
#pragma once

#include <algorithm>
#include <cstdint>

namespace phylodpp {

inline constexpr std::int32_t stepsPerCall = 512;

template <typename Step>
[[gnu::noinline]] void stepThrough(std::int32_t first, std::int32_t end, const Step& step) {
  for (std::int32_t at = first; at < end; ++at) step(at);
}

// Calls step(first), ..., step(end - 1).
template <typename Step>
void forEachIn(std::int32_t first, std::int32_t end, const Step& step) {
  for (; first < end; first += stepsPerCall) {
    stepThrough(first, std::min(end, first + stepsPerCall), step);
  }
}

// Calls step(end - 1), ..., step(first).
template <typename Step>
void forEachBackIn(std::int32_t first, std::int32_t end, const Step& step) {
  forEachIn(0, end - first, [last = end - 1, step](std::int32_t done) { step(last - done); });
}

}  // namespace phylodpp
