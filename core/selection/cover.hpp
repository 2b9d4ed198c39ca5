#pragma once

#include <vector>

#include "core/selection/tip_cost.hpp"

namespace phylodpp {

// The fewest eligible tips, the kept ones among them, that leave every counted tip within the
// radius of one. Exact, in linear time.
std::vector<TipIndex> smallestCover(const Tree& tree, const Candidates& candidates, double radius);

}  // namespace phylodpp
