// How far the paper's chain truly is from the k-DPP, by carrying its whole law from step to step.
#pragma once

#include <optional>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// The curves hold the total variation distance after 0, 1, 2, ... steps. They end where
// `fromSlowest` and `fromUniform` are both within a tenth of epsilon.
struct Mixing {
  // The greatest distance over `starts` starting sets: all of them up to 316, else sets spread
  // evenly over the ranks. The least likely set is not always the slowest.
  std::vector<double> fromSlowest;
  std::int32_t starts = 0;
  std::int32_t sets = 0;
  std::vector<double> fromUniform;
  // Algorithm 1 with its coin outside the loop, from a uniform start (docs/errata.md).
  std::vector<double> asPrinted;
  // The first step at which `fromSlowest` is within epsilon.
  std::int32_t steps = 0;
  // Our bound for any tree, and the paper's Theorem 3.5, which needs every tip at one depth.
  double bound = 0;
  std::optional<double> printedBound;
};

// For the trees and sizes that rankSets() takes.
Mixing trueMixing(const Tree& tree, std::int32_t k, double epsilon);

}  // namespace phylodpp
