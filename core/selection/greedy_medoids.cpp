#include "core/selection/greedy_medoids.hpp"

#include "core/base/lazy_greedy.hpp"
#include "core/selection/nearest.hpp"

namespace phylodpp {

std::vector<TipIndex> addGreedily(const Tree& tree, const TipCost& cost, const Quotas& quotas,
                                  std::vector<TipIndex> tips, std::span<const TipIndex> reserve,
                                  TipIndex k) {
  if (std::ssize(tips) == k) return tips;
  Quotas::Tally tally(quotas, k);
  std::vector<bool> isTaken(tree.tipCount());
  std::optional<GrowingPd> pd;
  if (cost.charge().rate > 0) pd.emplace(tree, cost.charge().kind);
  for (const TipIndex tip : tips) {
    tally.add(tip);
    if (pd) pd->add(tip);
    isTaken[tip] = true;
  }
  std::vector<double> nearest = nearestToNodes(tree, tips).distances;
  struct Step {
    NodeId node;
    NodeId from;
    double distance;
  };
  std::vector<Step> todo;
  // Walks over the nodes that a new pick would be nearest to.
  const auto saving = [&](std::int32_t item, bool commit) {
    double saved = cost.favour().of(reserve[item]);
    if (pd) saved += cost.charge().rate * pd->gain(reserve[item]);
    for (todo = {{tree.tipNode(reserve[item]), noNode, 0}}; !todo.empty();) {
      const auto [node, from, distance] = todo.back();
      todo.pop_back();
      if (distance >= nearest[node]) continue;
      const TipIndex tip = tree.firstTip(node);
      if (tree.isTip(node)) saved += cost.at(tip, nearest[node]) - cost.at(tip, distance);
      if (commit) nearest[node] = distance;
      if (node != rootNode && tree.parent(node) != from) {
        todo.push_back({tree.parent(node), node, distance + tree.length(node)});
      }
      for (NodeId child = node + 1; child < tree.end(node); child = tree.end(child)) {
        if (child != from) todo.push_back({child, node, distance + tree.length(child)});
      }
    }
    return saved;
  };
  lazyGreedy(
      std::ssize(reserve), k - std::ssize(tips),
      [&](std::int32_t item) { return saving(item, false); },
      [&](std::int32_t item) {
        return !isTaken[reserve[item]] && tally.allowsAdding(reserve[item]);
      },
      [&](std::int32_t item) {
        saving(item, true);
        tally.add(reserve[item]);
        if (pd) pd->add(reserve[item]);
        tips.push_back(reserve[item]);
      });
  return tips;
}

}  // namespace phylodpp
