#include "core/selection/ties.hpp"

#include <limits>

#include "core/base/short_calls.hpp"
#include "core/selection/nearest.hpp"

namespace phylodpp {
namespace {

template <typename Visit>
void forEachTipDepth(const Tree& tree, Visit visit) {
  std::vector<double> levels(tree.height() + 1);
  forEachIn(1, tree.nodeCount(), [&](NodeId node) {
    const std::int32_t depth = tree.depth(node);
    levels[depth] = levels[depth - 1] + tree.length(node);
    if (tree.isTip(node)) visit(node, levels[depth]);
  });
}

struct Dating {
  double age = 0;
  double error = 0;
};

// The error must be slight beside the tips' own branches too, or a long stem would pass for dating.
Dating datingOf(const Tree& tree) {
  double least = std::numeric_limits<double>::infinity();
  double most = 0;
  double tipLengths = 0;
  forEachTipDepth(tree, [&](NodeId node, double depth) {
    least = std::min(least, depth);
    most = std::max(most, depth);
    tipLengths += tree.length(node);
  });
  const double error = std::max(most - least, 0.0);
  const bool isDated = error <= 1e-5 * most && error <= 1e-3 * tipLengths / tree.tipCount();
  return {most, isDated ? error : 0};
}

// The tree cut into one connected cell for each pick: the nodes that it is nearest to.
class Cells {
 public:
  Cells(const Tree& tree, const TipCost& cost, std::span<const TipIndex> picks)
      : tree_(tree), cost_(cost), picks_(picks), nearest_(nearestToNodes(tree, picks)) {
    std::vector<std::int32_t> places(tree.tipCount());
    for (std::int32_t pick = 0; pick < std::ssize(picks); ++pick) places[picks[pick]] = pick;
    for (TipIndex& tip : nearest_.tips) tip = places[tip];
    weights.resize(picks.size());
    costs.resize(picks.size());
    forEachIn(0, tree.tipCount(), [&](TipIndex tip) {
      weights[of(tip)] += cost.weight(tip);
      costs[of(tip)] += cost.at(tip, toPick(tip));
    });
  }

  std::vector<double> weights;
  std::vector<double> costs;

  std::int32_t of(TipIndex tip) const { return nearest_.tips[tree_.tipNode(tip)]; }
  double toPick(TipIndex tip) const { return nearest_.distances[tree_.tipNode(tip)]; }

  // By node: how much more its cell would cost with the pick there, if the cost is linear.
  std::vector<double> linearChanges() const {
    std::vector<double> below(tree_.nodeCount());
    forEachIn(0, tree_.tipCount(),
              [&](TipIndex tip) { below[tree_.tipNode(tip)] = cost_.weight(tip); });
    forEachBackIn(1, tree_.nodeCount(), [&](NodeId node) {
      if (joinsParent(node)) below[tree_.parent(node)] += below[node];
    });
    return summedFrom(picks_, [&](NodeId node, bool upward) {
      const double rest = weights[nearest_.tips[node]] - below[node];
      return tree_.length(node) * (upward ? below[node] - rest : rest - below[node]);
    });
  }

  // By node: the distance to its cell's farthest tip that counts. That is an end of the cell's
  // longest path.
  std::vector<double> reaches() const {
    const auto length = [&](NodeId node, bool /*upward*/) { return tree_.length(node); };
    std::vector<double> fromOne = summedFrom(farthest(nearest_.distances), length);
    const std::vector<double> fromOther = summedFrom(farthest(fromOne), length);
    for (NodeId node = 0; node < tree_.nodeCount(); ++node) {
      fromOne[node] = std::max(fromOne[node], fromOther[node]);
    }
    return fromOne;
  }

 private:
  bool joinsParent(NodeId node) const {
    return node != rootNode && nearest_.tips[node] == nearest_.tips[tree_.parent(node)];
  }

  // By node: the sum of step(branch, upward) on the way to it from its cell's source.
  template <typename Step>
  std::vector<double> summedFrom(std::span<const TipIndex> sources, Step step) const {
    std::vector<double> sums(tree_.nodeCount());
    std::vector<bool> isAboveSource(tree_.nodeCount());
    for (const TipIndex source : sources) {
      for (NodeId node = tree_.tipNode(source);; node = tree_.parent(node)) {
        isAboveSource[node] = true;
        if (!joinsParent(node)) break;
        sums[tree_.parent(node)] = sums[node] + step(node, true);
      }
    }
    forEachIn(1, tree_.nodeCount(), [&](NodeId node) {
      if (!isAboveSource[node]) sums[node] = sums[tree_.parent(node)] + step(node, false);
    });
    return sums;
  }

  std::vector<TipIndex> farthest(const std::vector<double>& distances) const {
    std::vector<TipIndex> tips(picks_.begin(), picks_.end());
    forEachIn(0, tree_.tipCount(), [&](TipIndex tip) {
      TipIndex& best = tips[of(tip)];
      const bool isFarther = distances[tree_.tipNode(tip)] > distances[tree_.tipNode(best)];
      if (cost_.weight(tip) > 0 && (isFarther || cost_.weight(best) == 0)) best = tip;
    });
    return tips;
  }

  const Tree& tree_;
  const TipCost& cost_;
  std::span<const TipIndex> picks_;
  Nearest nearest_;  // with places among the picks for tips
};

}  // namespace

double datingError(const Tree& tree) { return datingOf(tree).error; }

Tree evenedTree(const Tree& tree, const Favour& favour) {
  const Dating dating = datingOf(tree);
  RawVector<double> lengths(tree.nodeCount());
  forEachIn(rootNode, tree.nodeCount(), [&](NodeId node) { lengths[node] = tree.length(node); });
  forEachTipDepth(tree, [&](NodeId node, double depth) {
    lengths[node] += (dating.error > 0 ? dating.age - depth : 0) + favour.of(tree.firstTip(node));
  });
  return tree.withLengths(std::move(lengths));
}

Ties Ties::inPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                std::span<const TipIndex> picks) {
  Ties ties(picks.size());
  ties.areIndependent_ = kind == PdKind::rooted || picks.size() != 2;
  const PdSwaps swaps(tree, kind, picks);
  const double tolerance = ties.tolerance_ =
      tieTolerance * pdOf(tree, kind, picks) / static_cast<double>(picks.size()) +
      datingError(tree);
  for (std::int32_t pick = 0; pick < std::ssize(picks); ++pick)
    ties.losses_[pick] = swaps.loss(pick);
  std::vector<double> losses = ties.losses_;
  std::ranges::sort(losses);
  swaps.forEachEntrant([&](const PdSwaps::Entrant& entrant) {
    const bool isNear =
        entrant.host >= 0 && std::abs(entrant.gainForHost - swaps.loss(entrant.host)) <= tolerance;
    if (!isNear && entrant.gain < losses.front() - tolerance) return;
    const auto loss = std::ranges::lower_bound(losses, entrant.gain - tolerance);
    const bool isFar = loss != losses.end() && *loss <= entrant.gain + tolerance;
    if (!isNear && !isFar) return;
    if (!candidates.isFree(entrant.tip) || std::ranges::binary_search(picks, entrant.tip)) return;
    if (isNear) ties.near_[entrant.host].push_back(entrant.tip);
    if (isFar) ties.far_.push_back(entrant);
  });
  std::ranges::sort(ties.far_, {}, &PdSwaps::Entrant::gain);
  return ties;
}

// A cell's branches hold a pick on their far side whichever of its tips is picked. So each cell's
// part of the PD, like its part of the cost, depends on its own pick alone.
Ties Ties::inCost(const Tree& tree, const Candidates& candidates, const TipCost& cost,
                  std::span<const TipIndex> picks) {
  const Cells cells(tree, cost, picks);
  std::vector<double> changes = cost.isLinear() ? cells.linearChanges() : cells.reaches();
  const PdCharge& charge = cost.charge();
  if (!cost.isLinear()) {
    forEachIn(0, tree.tipCount(), [&](TipIndex tip) {
      double& change = changes[tree.tipNode(tip)];
      const std::int32_t cell = cells.of(tip);
      const bool coversAll = cells.costs[cell] == 0 && change <= cost.reach();
      const bool isTied = coversAll || cells.weights[cell] == 0 || cells.toPick(tip) == 0;
      change = isTied ? 0 : std::numeric_limits<double>::infinity();
    });
  }
  double total = 0;
  for (const double cellCost : cells.costs) total += cellCost;
  if (charge.rate > 0) {
    const PdSwaps swaps(tree, charge.kind, picks);
    swaps.forEachEntrant([&](const PdSwaps::Entrant& entrant) {
      const std::int32_t cell = cells.of(entrant.tip);
      const double gain = entrant.host == cell ? entrant.gainForHost : entrant.gain;
      if (std::isfinite(gain))
        changes[tree.tipNode(entrant.tip)] += charge.rate * (swaps.loss(cell) - gain);
    });
  }

  Ties ties(picks.size());
  const double share = tieTolerance * cost.magnitude(total) / static_cast<double>(picks.size());
  const double error = datingError(tree);
  forEachIn(0, tree.tipCount(), [&](TipIndex tip) {
    const std::int32_t cell = cells.of(tip);
    const double tolerance = share + error * (cells.weights[cell] + charge.rate);
    const bool isTied = std::abs(changes[tree.tipNode(tip)]) <= tolerance;
    if (isTied && tip != picks[cell] && candidates.isFree(tip)) ties.near_[cell].push_back(tip);
  });
  return ties;
}

void Ties::forEach(std::int32_t pick, const std::function<bool(TipIndex)>& visit) const {
  if (!std::ranges::all_of(near_[pick], visit)) return;
  auto entrant =
      std::ranges::lower_bound(far_, losses_[pick] - tolerance_, {}, &PdSwaps::Entrant::gain);
  for (; entrant != far_.end() && entrant->gain <= losses_[pick] + tolerance_; ++entrant) {
    if (entrant->host != pick && !visit(entrant->tip)) return;
  }
}

}  // namespace phylodpp
