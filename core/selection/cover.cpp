#include "core/selection/cover.hpp"

#include <limits>

#include "core/base/error.hpp"
#include "core/selection/nearest.hpp"

namespace phylodpp {

// From the tips upward, the farthest uncovered tip waits as long as some candidate could still
// reach it from higher up. When it can wait no longer, the candidate nearest to that node is
// picked, since no other that covers it reaches farther into the rest of the tree.
std::vector<TipIndex> smallestCover(const Tree& tree, const Candidates& candidates, double radius) {
  const double reach = TipCost(tree, candidates, radius, true).reach();
  const Nearest candidate = nearestToNodes(tree, candidates.eligibleTips());
  std::vector<double> toPick = nearestToNodes(tree, candidates.kept()).distances;
  constexpr double none = -std::numeric_limits<double>::infinity();
  std::vector<double> toUncovered(tree.nodeCount(), none);
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    if (!candidates.isCounted(tip)) continue;
    const double distance = candidate.distances[tree.tipNode(tip)];
    if (distance > reach) {
      throw InputError(inQuotes(tree.tipName(tip)), " cannot be covered: the radius is ", radius,
                       ", and the nearest tip that may be picked is ", distance, " away.");
    }
    toUncovered[tree.tipNode(tip)] = 0;
  }

  std::vector<TipIndex> picks = candidates.kept();
  for (NodeId node = tree.nodeCount() - 1; node >= rootNode; --node) {
    const NodeId parent = tree.parent(node);
    const double length = tree.length(node);
    if (toUncovered[node] != none && toUncovered[node] + toPick[node] > reach) {
      if (parent != noNode && toUncovered[node] + length + candidate.distances[parent] <= reach) {
        toUncovered[parent] = std::max(toUncovered[parent], toUncovered[node] + length);
      } else {
        picks.push_back(candidate.tips[node]);
        toPick[node] = candidate.distances[node];
      }
    }
    if (parent != noNode) toPick[parent] = std::min(toPick[parent], toPick[node] + length);
  }
  return picks;
}

}  // namespace phylodpp
