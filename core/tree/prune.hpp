#pragma once

#include "core/tree/tree.hpp"

namespace phylodpp {

// The smallest tree that joins `tips` (ascending, not empty), with their distances unchanged.
// Runs of single children are merged only where there are lengths to add up. Without lengths a
// node is a rank or a step of the distance, so every one stays. No branch gains a length.
Tree prune(const Tree& tree, std::span<const NodeId> tips);

// A node and all below it, as a tree of its own.
Tree subtree(const Tree& tree, NodeId clade);

}  // namespace phylodpp
