#include "core/selection/nearest.hpp"

#include <limits>

#include "core/base/short_calls.hpp"

namespace phylodpp {

Nearest nearestToNodes(const Tree& tree, std::span<const TipIndex> tips) {
  Nearest nearest{std::vector<TipIndex>(tree.nodeCount(), -1),
                  std::vector<double>(tree.nodeCount(), std::numeric_limits<double>::infinity())};
  for (const TipIndex tip : tips) {
    nearest.tips[tree.tipNode(tip)] = tip;
    nearest.distances[tree.tipNode(tip)] = 0;
  }
  const auto offer = [&](NodeId from, NodeId to, double length) {
    if (nearest.distances[from] + length >= nearest.distances[to]) return;
    nearest.distances[to] = nearest.distances[from] + length;
    nearest.tips[to] = nearest.tips[from];
  };
  forEachBackIn(1, tree.nodeCount(),
                [&](NodeId node) { offer(node, tree.parent(node), tree.length(node)); });
  forEachIn(1, tree.nodeCount(),
            [&](NodeId node) { offer(tree.parent(node), node, tree.length(node)); });
  return nearest;
}

Nearest nearestToTips(const Tree& tree, std::span<const TipIndex> tips) {
  Nearest nearest = nearestToNodes(tree, tips);
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    nearest.tips[tip] = nearest.tips[tree.tipNode(tip)];
    nearest.distances[tip] = nearest.distances[tree.tipNode(tip)];
  }
  nearest.tips.resize(tree.tipCount());
  nearest.distances.resize(tree.tipCount());
  return nearest;
}

}  // namespace phylodpp
