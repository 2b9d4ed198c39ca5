#pragma once

#include "core/kernels/diffusion.hpp"
#include "core/kernels/tree_set.hpp"

namespace phylodpp {

// Eight taxa have 10,395 unrooted binary topologies.
inline constexpr std::int32_t treeSpaceTaxonLimit = 8;

// Every unrooted binary topology, joined where one nearest-neighbour interchange separates two.
struct TreeSpace {
  Graph graph;
  std::vector<std::int32_t> vertices;  // of the trees in the set
};

TreeSpace treeSpaceOf(const TreeSet& trees);

// exp(-time * L) on that graph.
Eigen::MatrixXd nniDiffusionMatrix(const TreeSet& trees, double time);

}  // namespace phylodpp
