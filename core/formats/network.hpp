// Extended Newick (Cardona et al. 2008) writes a hybrid node once under each of its parents, with
// a tag such as #H1. One of those copies has the node's descendants, and the others look like tips.
#pragma once

#include "core/formats/annotations.hpp"

namespace phylodpp {

// The ending #H1, #LGT1 or #R1 of a label. Empty if it has none.
std::string_view hybridTag(std::string_view label);

// Keeps one copy of each hybrid among the `tagged` nodes. Nodes that only look tagged stay.
void dropReticulations(AnnotatedTree& network, std::span<const NodeId> tagged);

}  // namespace phylodpp
