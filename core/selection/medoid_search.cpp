#include "core/selection/medoid_search.hpp"

#include <cmath>

#include "core/base/lazy_greedy.hpp"
#include "core/selection/max_pd.hpp"
#include "core/selection/medoid_tables.hpp"
#include "core/selection/nearest.hpp"

namespace phylodpp {
namespace {

// Costs this close, relative to their size, differ by rounding alone.
constexpr double tolerance = 1e-10;

struct Solution {
  std::vector<TipIndex> tips;
  double cost = 0;

  double size() const { return static_cast<double>(tips.size()); }
  double costAt(double price) const { return cost + price * size(); }
};

// Adds the best of `reserve` to `tips` until there are k.
std::vector<TipIndex> addGreedily(const Tree& tree, const TipCost& cost, std::vector<TipIndex> tips,
                                  std::vector<TipIndex> reserve, TipIndex k) {
  std::erase_if(reserve, [&](TipIndex tip) { return std::ranges::binary_search(tips, tip); });
  std::vector<double> nearest = nearestToNodes(tree, tips).distances;
  struct Step {
    NodeId node;
    NodeId from;
    double distance;
  };
  std::vector<Step> todo;
  // Walks over the nodes that a new pick would be nearest to.
  const auto saving = [&](std::int32_t item, bool commit) {
    double saved = 0;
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
      [](std::int32_t /*item*/) { return true; },
      [&](std::int32_t item) {
        saving(item, true);
        tips.push_back(reserve[item]);
      });
  return tips;
}

}  // namespace

// Searches for the price per pick at which the best set has k. The size may jump past k: the two
// sets on either side then bound the cost, and tables counted by size close the gap if they fit.
std::optional<PricedMedoids> searchMedoids(const Tree& tree, const Candidates& candidates,
                                           const TipCost& cost, TipIndex k,
                                           const Progress& progress) {
  double price = 0;
  const auto priced = [&](std::vector<TipIndex> tips) {
    const double total = cost.total(tips);
    return Solution{std::move(tips), total};
  };
  const auto proven = [&](Solution best) {
    return PricedMedoids{{std::move(best.tips), best.cost, best.cost}, price};
  };
  const auto padded = [&](std::span<const TipIndex> tips) {
    return priced(maxPd(tree, PdKind::unrooted, candidates, tips, k));
  };

  Solution many = priced(candidates.eligibleTips());
  const double floor = many.cost * (1 + tolerance);
  const Solution diverse = padded(candidates.kept());
  if (diverse.cost <= floor || k == std::ssize(candidates.kept())) return proven(diverse);

  MedoidTables tables(tree, candidates, cost);
  std::optional<Solution> few;
  price = (diverse.cost - many.cost) / (4.0 * k);
  bool atCrossing = false;
  for (double round = 1;; ++round) {
    auto tips = tables.bestAtPrice(price);
    if (!tips) return std::nullopt;
    progress(round / (round + 4));
    Solution found = priced(std::move(*tips));
    if (found.size() == k) return proven(std::move(found));
    if (found.size() < k && found.cost <= floor) return proven(padded(found.tips));
    if (atCrossing && found.costAt(price) >= many.costAt(price) * (1 - tolerance)) break;

    const double guess = price * std::pow(found.size() / k, 1.5) * (found.size() < k ? 0.95 : 1.05);
    (found.size() < k ? few.emplace() : many) = std::move(found);
    const double crossing = few ? (few->cost - many.cost) / (many.size() - few->size()) : 0;
    // The crossing is a poor guess while one side is missing or far off.
    atCrossing = few && (many.size() < 2.0 * k || guess <= crossing || round > 12);
    price = atCrossing ? crossing : guess;
  }

  const double bound = std::min(few->costAt(price), many.costAt(price)) - price * k;
  const double rounding = tolerance * many.costAt(price);
  Solution best = priced(addGreedily(tree, cost, few->tips, many.tips, k));
  if (best.cost - bound <= rounding) return proven(std::move(best));
  if (auto tips = tables.bestOfSize(k, price, best.cost - bound + 10 * rounding)) {
    return proven(priced(std::move(*tips)));
  }
  return PricedMedoids{{std::move(best.tips), best.cost, bound}, price};
}

}  // namespace phylodpp
