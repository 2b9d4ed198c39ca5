#pragma once

#include <span>

#include "core/tree/tree.hpp"

namespace phylodpp {

// Narrows each group's limits to its share of k, rounded down and up. What a group cannot take is
// handed on to the others, in proportion. Which groups round up is left to the method, so the tree
// decides that too. The limits must allow k.
void narrowToShares(std::span<const double> shares, TipIndex k, std::span<TipIndex> min,
                    std::span<TipIndex> max);

}  // namespace phylodpp
