// The k-DPP of the `ancestors` kernel on a small tree, written out in full.
#pragma once

#include <span>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

inline constexpr TipIndex mostListedTips = 32;
inline constexpr std::int32_t mostListedSets = 5000;

// Every set of k tips, the likeliest first. Equally likely sets come in dictionary order.
struct RankedSets {
  // k for each set, ascending.
  std::vector<TipIndex> tips;
  std::vector<double> determinants;
  std::vector<double> probabilities;
  // The sum of the determinants.
  double normalizer = 0;
};

RankedSets rankSets(const Tree& tree, std::int32_t k);

// The determinant of the `ancestors` kernel on `tips`, which ascend. It is 1 for no tips.
double ancestorDeterminant(const Tree& tree, std::span<const TipIndex> tips);

}  // namespace phylodpp
