#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace phylodpp {

// xoshiro256++ (Blackman and Vigna). The distributions are ours because those of <random> differ
// between standard libraries, and one seed must give one result everywhere.
class Random {
 public:
  // Each draw or chain takes its own stream, so that replicates can be shared among workers.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) {
    std::uint64_t counter = scramble(seed) ^ stream;
    counter = scramble(counter);
    for (std::uint64_t& word : state_) word = scramble(counter += 0x9e3779b97f4a7c15U);
  }

  std::uint64_t bits() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  // Strictly between 0 and 1.
  double uniform() { return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52; }

  bool coin() { return (bits() >> 63) != 0; }

  // From 0 to count - 1, without bias (Lemire's method).
  std::int32_t below(std::int32_t count) {
    const auto range = static_cast<std::uint32_t>(count);
    for (;;) {
      const std::uint64_t product = (bits() >> 32) * range;
      const auto low = static_cast<std::uint32_t>(product);
      if (low >= range || low >= (0U - range) % range)
        return static_cast<std::int32_t>(product >> 32);
    }
  }

  // Moves a uniform choice of `count` items, in random order, to the front.
  template <typename Item>
  void shuffleFront(std::span<Item> items, std::int32_t count) {
    const auto size = static_cast<std::int32_t>(items.size());
    for (std::int32_t slot = 0; slot < count; ++slot) {
      std::swap(items[slot], items[slot + below(size - slot)]);
    }
  }

 private:
  static std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
  }

  std::array<std::uint64_t, 4> state_{};
};

}  // namespace phylodpp
