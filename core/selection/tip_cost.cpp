#include "core/selection/tip_cost.hpp"

#include <limits>

#include "core/selection/nearest.hpp"

namespace phylodpp {

TipCost::TipCost(const Tree& tree, const Candidates& candidates, double radius, bool binary)
    : tree_(tree), candidates_(candidates), radius_(radius), reach_(radius), binary_(binary) {
  if (isLinear()) return;
  // At radius 0 the hair is a part of the shortest branch.
  double shortest = radius > 0 ? radius : std::numeric_limits<double>::max();
  for (NodeId node = 1; node < tree.nodeCount() && radius == 0; ++node) {
    if (tree.length(node) > 0) shortest = std::min(shortest, tree.length(node));
  }
  reach_ += 1e-10 * shortest;
}

double TipCost::total(std::span<const TipIndex> picks) const {
  const Nearest nearest = nearestToTips(tree_, picks);
  double sum = 0;
  for (TipIndex tip = 0; tip < tree_.tipCount(); ++tip) sum += at(tip, nearest.distances[tip]);
  return sum;
}

}  // namespace phylodpp
