#pragma once

#include "core/taxonomy/placing.hpp"

namespace phylodpp {

// The tree of the entries that were placed, as Newick; empty if there are none. Each tip has its
// label and its own [&...] comment, to which its placement and its ranks are added.
std::string speciesNewick(const Taxonomy& taxonomy, std::span<const Placement> placements,
                          std::span<const std::string> labels,
                          std::span<const std::string> comments);

}  // namespace phylodpp
