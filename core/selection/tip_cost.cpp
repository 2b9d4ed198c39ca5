#include "core/selection/tip_cost.hpp"

#include <limits>

#include "core/selection/nearest.hpp"

namespace phylodpp {

TipCost::TipCost(const Tree& tree, const Candidates& candidates, double radius, bool binary,
                 const PdCharge& charge, const Favour& favour)
    : tree_(tree),
      candidates_(candidates),
      radius_(radius),
      reach_(radius),
      binary_(binary),
      charge_(charge),
      favour_(favour) {
  if (isLinear()) return;
  // At radius 0 the hair is a part of the shortest branch.
  double shortest = radius > 0 ? radius : std::numeric_limits<double>::max();
  for (NodeId node = 1; node < tree.nodeCount() && radius == 0; ++node) {
    if (tree.length(node) > 0) shortest = std::min(shortest, tree.length(node));
  }
  reach_ += 1e-10 * shortest;
}

double TipCost::totalWeight() const {
  double sum = 0;
  for (TipIndex tip = 0; tip < tree_.tipCount(); ++tip) sum += weight(tip);
  return sum;
}

double TipCost::total(std::span<const TipIndex> picks) const {
  const Nearest nearest = nearestToTips(tree_, picks);
  double sum = 0;
  for (TipIndex tip = 0; tip < tree_.tipCount(); ++tip) sum += at(tip, nearest.distances[tip]);
  if (charge_.rate > 0) sum += charge_.rate * (charge_.most - pdOf(tree_, charge_.kind, picks));
  for (const TipIndex pick : picks) sum -= favour_.of(pick);
  return sum;
}

}  // namespace phylodpp
