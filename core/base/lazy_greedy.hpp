#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace phylodpp {

// How often one item may be taken.
enum class Taken { once, repeatedly };

// Takes `wanted` of the items 0 to count - 1, each time the one of greatest gain. Gains only fall
// as items are taken, so an old gain is a bound and most are never looked at again. Ties go to the
// earlier item. An item that is no longer `allowed` never is again.
template <typename Gain, typename Allowed, typename Take>
void lazyGreedy(std::int32_t count, std::int32_t wanted, Gain gain, Allowed allowed, Take take,
                Taken often = Taken::once) {
  if (wanted <= 0) return;
  struct Entry {
    double gain;
    std::int32_t item;
    std::int32_t takenWhenMeasured;

    bool operator<(const Entry& other) const {
      return gain < other.gain || (gain == other.gain && item > other.item);
    }
  };
  std::vector<Entry> heap;
  heap.reserve(count);
  for (std::int32_t item = 0; item < count; ++item) {
    if (allowed(item)) heap.push_back({gain(item), item, 0});
  }
  std::make_heap(heap.begin(), heap.end());
  for (std::int32_t taken = 0; taken < wanted && !heap.empty();) {
    std::pop_heap(heap.begin(), heap.end());
    Entry& best = heap.back();
    if (!allowed(best.item)) {
      heap.pop_back();
    } else if (best.takenWhenMeasured == taken) {
      take(best.item);
      ++taken;
      often == Taken::once ? heap.pop_back() : std::push_heap(heap.begin(), heap.end());
    } else {
      best = {gain(best.item), best.item, taken};
      std::push_heap(heap.begin(), heap.end());
    }
  }
}

}  // namespace phylodpp
