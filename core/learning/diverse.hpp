// A few objects that differ from one another, and the share of all that each stands for.
#pragma once

#include "core/kernels/kernel.hpp"

namespace phylodpp {

struct DiverseSettings {
  std::int32_t k = 1;
  std::uint64_t seed = 0;
  // First takes the most central object of each island (see islands.hpp).
  bool coversIslands = false;
};

struct DiverseSet {
  // Ascending. Fewer than k where fewer are distinct.
  std::vector<std::int32_t> objects;
  // For each, the share of all objects to which it is the nearest. Ties are split evenly.
  std::vector<double> shares;
  // How many objects the kernel tells apart.
  std::int32_t distinct = 0;
};

// An exact k-DPP draw among the distinct objects, given those that the islands put in.
DiverseSet diverseSet(const Kernel& kernel, const DiverseSettings& settings);

}  // namespace phylodpp
