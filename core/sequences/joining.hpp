// Neighbour joining (Saitou and Nei 1987), on a full matrix.
#pragma once

#include <cstdint>
#include <vector>

namespace phylodpp {

// A binary tree on n leaves, which are the nodes 0 to n - 1. It hangs from one of its nodes.
struct JoinedTree {
  // -1 for the node that it hangs from.
  std::vector<std::int32_t> parents;
  // Of the edge to the parent; never negative.
  std::vector<float> lengths;

  std::int32_t nodeCount() const { return static_cast<std::int32_t>(parents.size()); }
  std::int32_t addNode(std::int32_t parent = -1, float length = 0);
  void hangFrom(std::int32_t node);
  // Depth first, so each node's parent comes before it.
  std::vector<std::int32_t> preorder() const;
  // Below the node that it hangs from.
  std::vector<double> depths() const;
};

// `distances` holds `count` rows of `count`, which is at least 2. The tree hangs from leaf 0.
JoinedTree joinNeighbours(std::vector<float> distances, std::int32_t count);

}  // namespace phylodpp
