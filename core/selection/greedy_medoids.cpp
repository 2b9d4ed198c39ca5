#include "core/selection/greedy_medoids.hpp"

#include <limits>

#include "core/base/lazy_greedy.hpp"
#include "core/base/short_calls.hpp"
#include "core/selection/nearest.hpp"

namespace phylodpp {
namespace {

// What one more pick would save, as picks are added.
class Savings {
 public:
  Savings(const Tree& tree, const TipCost& cost, std::span<const TipIndex> picks)
      : tree_(tree),
        cost_(cost),
        nearest_(nearestToNodes(tree, picks).distances),
        holdsPick_(tree.nodeCount()),
        weights_(tree.nodeCount()) {
    if (cost.charge().rate > 0) pd_.emplace(tree, cost.charge().kind);
    for (const TipIndex pick : picks) mark(pick);
    double total = 0;
    forEachBackIn(1, tree.nodeCount(), [&](NodeId node) {
      if (tree.isTip(node)) {
        weights_[node] = cost.weight(tree.firstTip(node));
        total += weights_[node] * nearest_[node];
      }
      weights_[tree.parent(node)] += weights_[node];
    });
    rounding_ = cost.rounding(total);
  }

  // Exact where it could be the greatest since the last pick, and else a little too high. That
  // spares the walk through whole clades, most of the time on a large dated tree.
  double of(TipIndex tip) {
    if (cost_.isLinear()) {
      const double most = walk(tip, Walk::byClades) + rounding_;
      if (most < greatest_) return most;
    }
    const double saving = walk(tip, Walk::byTips);
    greatest_ = std::max(greatest_, saving);
    return saving;
  }

  void add(TipIndex tip) {
    walk(tip, Walk::adding);
    mark(tip);
    greatest_ = -std::numeric_limits<double>::infinity();
  }

 private:
  enum class Walk { byClades, byTips, adding };
  struct Step {
    NodeId node;
    NodeId from;
    double distance;
  };

  void mark(TipIndex pick) {
    if (pd_) pd_->add(pick);
    for (NodeId node = tree_.tipNode(pick); node != noNode && !holdsPick_[node];
         node = tree_.parent(node)) {
      holdsPick_[node] = true;
    }
  }

  // Over the nodes that a pick at `start` would be nearest to.
  double walk(TipIndex start, Walk how) {
    double saved = cost_.favour().of(start);
    if (pd_) saved += cost_.charge().rate * pd_->gain(start);
    for (todo_.assign(1, {tree_.tipNode(start), noNode, 0}); !todo_.empty();) {
      const auto [node, from, distance] = todo_.back();
      todo_.pop_back();
      if (distance >= nearest_[node]) continue;
      const TipIndex tip = tree_.firstTip(node);
      if (tree_.isTip(node)) saved += cost_.at(tip, nearest_[node]) - cost_.at(tip, distance);
      if (how == Walk::adding) nearest_[node] = distance;
      if (node != rootNode && tree_.parent(node) != from) {
        todo_.push_back({tree_.parent(node), node, distance + tree_.length(node)});
      }
      for (NodeId child = node + 1; child < tree_.end(node); child = tree_.end(child)) {
        if (child == from) continue;
        if (how == Walk::byClades && !holdsPick_[child]) {
          saved += weights_[child] * (nearest_[node] - distance);
        } else {
          todo_.push_back({child, node, distance + tree_.length(child)});
        }
      }
    }
    return saved;
  }

  const Tree& tree_;
  const TipCost& cost_;
  std::optional<GrowingPd> pd_;
  // By node.
  std::vector<double> nearest_;
  std::vector<bool> holdsPick_;
  std::vector<double> weights_;
  std::vector<Step> todo_;
  double rounding_ = 0;
  double greatest_ = -std::numeric_limits<double>::infinity();
};

}  // namespace

std::vector<TipIndex> addGreedily(const Tree& tree, const TipCost& cost, const Quotas& quotas,
                                  std::vector<TipIndex> tips, std::span<const TipIndex> reserve,
                                  TipIndex k) {
  if (std::ssize(tips) == k) return tips;
  Quotas::Tally tally(quotas, k);
  std::vector<bool> isTaken(tree.tipCount());
  for (const TipIndex tip : tips) {
    tally.add(tip);
    isTaken[tip] = true;
  }
  Savings savings(tree, cost, tips);
  lazyGreedy(
      std::ssize(reserve), k - std::ssize(tips),
      [&](std::int32_t item) { return savings.of(reserve[item]); },
      [&](std::int32_t item) {
        return !isTaken[reserve[item]] && tally.allowsAdding(reserve[item]);
      },
      [&](std::int32_t item) {
        savings.add(reserve[item]);
        tally.add(reserve[item]);
        tips.push_back(reserve[item]);
      });
  return tips;
}

}  // namespace phylodpp
