#include "core/kernels/tree_space.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/base/error.hpp"
#include "core/kernels/kernel.hpp"

namespace phylodpp {
namespace {

// Diffusion is complete long before this.
constexpr double timeLimit = 100;

// The inner splits, ascending. Each is the set of taxa on the side without taxon 0, a bit a taxon.
using Topology = std::vector<std::int32_t>;

bool isInner(std::int32_t side, std::int32_t taxa) {
  const int size = std::popcount(static_cast<unsigned>(side));
  return size >= 2 && size <= taxa - 2;
}

Topology topologyOf(const TreeSet::Member& member) {
  const Tree& tree = member.tree;
  const std::int32_t taxa = tree.tipCount();
  Topology topology;
  for (const Split& split : splitsOf(member)) {
    if (split.trivial) continue;
    std::int32_t side = 0;
    for (TipIndex tip = tree.firstTip(split.node); tip < tree.firstTip(tree.end(split.node));
         ++tip) {
      side |= 1 << member.taxa[tip];
    }
    topology.push_back(side % 2 == 0 ? side : (1 << taxa) - 1 - side);
  }
  if (std::ssize(topology) < taxa - 3) {
    throw InputError("Tree ", member.number,
                     " has a polytomy, and the NNI graph holds only binary trees.");
  }
  std::ranges::sort(topology);
  return topology;
}

// A split that conflicts with exactly one of the tree's can take its place.
std::vector<Topology> neighboursOf(const Topology& topology, std::int32_t taxa) {
  std::vector<Topology> neighbours;
  for (std::int32_t side = 0; side < 1 << taxa; side += 2) {
    const auto conflicts = [side](std::int32_t other) {
      const std::int32_t shared = side & other;
      return shared != 0 && shared != side && shared != other;
    };
    if (!isInner(side, taxa) || std::ranges::count_if(topology, conflicts) != 1) continue;
    Topology& neighbour = neighbours.emplace_back(topology);
    std::ranges::replace_if(neighbour, conflicts, side);
    std::ranges::sort(neighbour);
  }
  return neighbours;
}

}  // namespace

TreeSpace treeSpaceOf(const TreeSet& trees) {
  requireAtMost(treeSpaceTaxonLimit, trees.taxonCount(), "The NNI graph", "tips");
  std::map<Topology, std::int32_t> vertexOf;
  std::vector<const Topology*> found;
  const auto visit = [&](const Topology& topology) {
    const auto [place, isNew] =
        vertexOf.try_emplace(topology, static_cast<std::int32_t>(found.size()));
    if (isNew) found.push_back(&place->first);
    return place->second;
  };
  TreeSpace space;
  for (const TreeSet::Member& member : trees.members())
    space.vertices.push_back(visit(topologyOf(member)));
  for (std::int32_t vertex = 0; vertex < std::ssize(found); ++vertex) {
    for (const Topology& neighbour : neighboursOf(*found[vertex], trees.taxonCount())) {
      const std::int32_t other = visit(neighbour);
      if (other > vertex) space.graph.edges.emplace_back(vertex, other);
    }
  }
  space.graph.vertexCount = static_cast<std::int32_t>(found.size());
  return space;
}

Eigen::MatrixXd nniDiffusionMatrix(const TreeSet& trees, double time) {
  if (std::isnan(time) || time <= 0 || time > timeLimit) {
    throw InputError("The time must be above 0 and at most ", timeLimit, ", not ", time, ".");
  }
  const TreeSpace space = treeSpaceOf(trees);
  // The set's topologies were numbered first, and a posterior repeats a few of them many times.
  std::vector<std::int32_t> distinct(std::ranges::max(space.vertices) + 1);
  std::iota(distinct.begin(), distinct.end(), 0);
  return diffusionMatrix(space.graph, time, distinct)(space.vertices, space.vertices);
}

}  // namespace phylodpp
