// How far the labels on a tree's tips reach. Cross-validation at random tests only tips that have
// labelled relatives, so its accuracy says nothing of a clade without any.
#pragma once

#include <span>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// In all three, `labels` has a class for each tip, or a negative number for none.

// For each tip a block, from 0. Blocks are made of whole clades, and each holds at most a fifth of
// the labelled tips, rounded up.
std::vector<std::int32_t> cladeBlocks(const Tree& tree, std::span<const std::int32_t> labels);

// For each tip, the path length to the nearest labelled tip other than itself.
std::vector<double> pathsToOtherLabels(const Tree& tree, std::span<const std::int32_t> labels);

// The tips without a label that lie farther from every label than 19 in 20 labelled tips do.
std::vector<TipIndex> farFromLabels(const Tree& tree, std::span<const std::int32_t> labels);

}  // namespace phylodpp
