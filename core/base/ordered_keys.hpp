#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace phylodpp {

// A map from some of the keys 0 to size - 1, which finds a key's neighbours in a few word
// operations. It is a bit for each key, under layers that mark the words that are not empty.
class OrderedKeys {
 public:
  static constexpr std::int32_t none = -1;

  explicit OrderedKeys(std::int32_t size) : values_(size) {
    do {
      size = (size + 63) / 64;
      layers_.emplace_back(size);
    } while (size > 1);
  }

  bool empty() const { return layers_.back()[0] == 0; }
  std::int32_t at(std::int32_t key) const { return values_[key]; }

  void clear() {
    for (auto& layer : layers_) std::ranges::fill(layer, 0);
  }

  void insert(std::int32_t key, std::int32_t value) {
    values_[key] = value;
    for (auto& layer : layers_) {
      layer[key >> 6] |= bit(key);
      key >>= 6;
    }
  }

  void erase(std::int32_t key) {
    bool emptied = true;
    for (auto& layer : layers_) {
      emptied = (layer[key >> 6] &= ~(emptied ? bit(key) : 0)) == 0;
      key >>= 6;
    }
  }

  // The value at the nearest key on that side of `key`, or none.
  std::int32_t before(std::int32_t key) const {
    return nearest(
        key, [](std::uint64_t own) { return own - 1; },
        [](std::uint64_t word) { return 63 - std::countl_zero(word); });
  }
  std::int32_t after(std::int32_t key) const {
    return nearest(
        key, [](std::uint64_t own) { return ~(2 * own - 1); },
        [](std::uint64_t word) { return std::countr_zero(word); });
  }

 private:
  static std::uint64_t bit(std::int32_t key) { return std::uint64_t{1} << (key & 63); }

  template <typename Side, typename NearestBit>
  std::int32_t nearest(std::int32_t key, Side side, NearestBit nearestBit) const {
    for (auto layer = layers_.begin(); layer != layers_.end(); ++layer, key >>= 6) {
      const std::uint64_t word = (*layer)[key >> 6] & side(bit(key));
      if (word == 0) continue;
      key = (key & ~63) | nearestBit(word);
      while (layer != layers_.begin()) key = key << 6 | nearestBit((*--layer)[key]);
      return values_[key];
    }
    return none;
  }

  std::vector<std::int32_t> values_;
  std::vector<std::vector<std::uint64_t>> layers_;  // the keys' own bits first
};

}  // namespace phylodpp
