#pragma once

#include <memory>
#include <vector>

namespace phylodpp {

template <typename Item>
struct UnzeroedAllocator : std::allocator<Item> {
  template <typename Other>
  struct rebind {  // NOLINT(readability-identifier-naming): the standard's name
    using other = UnzeroedAllocator<Other>;
  };

  void construct(Item* /*place*/) {}
  void construct(Item* place, const Item& value) { *place = value; }
};

// A vector of numbers whose new items are unset. Memory that is never written then costs nothing.
template <typename Item>
using RawVector = std::vector<Item, UnzeroedAllocator<Item>>;

}  // namespace phylodpp
