// The paper's two closed forms, in our versions (docs/errata.md). Both are for the `ancestors`
// kernel.
#pragma once

#include <cstdint>

namespace phylodpp {

// Our own bound, by the proof of Theorem 3.5 but for tips at any depths: the lazy steps after which
// the chain is surely within `epsilon` of the k-DPP in total variation. `height` counts edges.
double mixingBound(std::int32_t tips, std::int32_t k, std::int32_t height, double epsilon);

struct Repulsion {
  // How much likelier the class of the more distant sets is,
  double ratio = 0;
  // how much likelier each single one of them is,
  double perSet = 0;
  // and the printed formula, which is a lower bound on the first.
  double printedBound = 0;
};

// Proposition 3.1. In a perfect k-ary tree, compares the sets of k tips that all first meet `far`
// edges up with those that all first meet `near` edges up.
Repulsion repulsion(std::int32_t k, std::int32_t height, std::int32_t far, std::int32_t near);

}  // namespace phylodpp
