#pragma once

#include <span>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// The paths from the root to some nodes. Entries refer to each other by position.
struct Span {
  std::vector<NodeId> nodes;          // in preorder, the root first
  std::vector<std::int32_t> parents;  // -1 for the root
  std::int32_t commonAncestor = 0;    // the deepest entry above all the given nodes
};

// `nodes` must be ascending and not empty. The cost is the size of the result.
Span spanOf(const Tree& tree, std::span<const NodeId> nodes);

std::vector<NodeId> tipNodes(const Tree& tree, std::span<const TipIndex> tips);
std::vector<TipIndex> tipIndices(const Tree& tree, std::span<const NodeId> nodes);

}  // namespace phylodpp
