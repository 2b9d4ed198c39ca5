#pragma once

#include <span>
#include <string>

#include "core/tree/tree.hpp"

namespace phylodpp {

// `tipNames` has a distinct name for every tip. The `marked` tips (ascending) and the branches that
// lead to them get FigTree's colour annotation.
std::string writeNexus(const Tree& tree, std::span<const std::string> tipNames,
                       std::span<const NodeId> marked = {});

}  // namespace phylodpp
