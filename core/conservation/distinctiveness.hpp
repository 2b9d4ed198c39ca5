// How much of the tree's history rests on each tip, and how much of it may be lost.
//
// `takesPart` and `risks` are by tip. A tip that does not take part is treated as absent from the
// tree, and its scores are NaN. The root's own edge is left out, as it is in rooted PD.
#pragma once

#include "core/tree/tree.hpp"

namespace phylodpp {

// Each branch's length is shared equally among the tips below it.
std::vector<double> fairProportions(const Tree& tree, const std::vector<bool>& takesPart);

// Each branch's length times the chance that all the tips below it are lost. These lengths add up
// to the expected loss of PD, and the rooted PD of a set on them is what its rescue saves.
Tree expectedLossTree(const Tree& tree, std::span<const double> risks,
                      const std::vector<bool>& takesPart);

// EDGE2: the expected loss that rescuing this one tip averts.
std::vector<double> edge2Scores(const Tree& tree, std::span<const double> risks,
                                const std::vector<bool>& takesPart);

}  // namespace phylodpp
