#pragma once

#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// For each focal tip, the `count` nearest of `others` that lie within `reach`: all of these,
// ascending and without repeats. A search visits only the paths to the tips that it finds.
std::vector<TipIndex> contextOf(const Tree& tree, std::span<const TipIndex> focal,
                                std::span<const TipIndex> others, TipIndex count, double reach);

}  // namespace phylodpp
