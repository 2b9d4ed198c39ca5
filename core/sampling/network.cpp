#include "core/sampling/network.hpp"

#include <limits>

#include "core/base/short_calls.hpp"

namespace phylodpp {

Network::Network(const Tree& tree, KernelKind kind, const Candidates& candidates)
    : tree_(tree),
      unrooted_(kind == KernelKind::unrooted),
      unitResistances_(kind == KernelKind::ancestors || kind == KernelKind::normalized ||
                       !tree.hasUsableLengths()) {
  scaleLengths();
  if (kind != KernelKind::normalized && !candidates.hasRules()) return;
  qualities_.resize(tree.tipCount());
  forEachIn(0, tree.tipCount(), [&](TipIndex tip) {
    const int diagonal = kind == KernelKind::normalized ? tree.depth(tree.tipNode(tip)) + 1 : 1;
    qualities_[tip] = candidates.weight(tip) / diagonal;
  });
  applyRules(candidates);
}

Network::Network(Tree tree, RawVector<double> qualities, const Candidates& candidates,
                 double marginalCut)
    : tree_(std::move(tree)),
      unrooted_(true),
      unitResistances_(false),
      qualities_(std::move(qualities)) {
  scaleLengths();
  const double bestUnweighted = std::ranges::max(qualities_);
  if (candidates.hasWeights()) {
    forEachIn(0, tree_.tipCount(),
              [&](TipIndex tip) { qualities_[tip] *= candidates.weight(tip); });
  }
  applyRules(candidates);
  firstZ_ = bestUnweighted / std::max(marginalCut * scale_, leastTipResistance_);
}

void Network::scaleLengths() {
  double longest = std::numeric_limits<double>::min();
  double shortest = std::numeric_limits<double>::infinity();
  double sum = 0;
  forEachIn(unrooted_ ? 1 : 0, tree_.nodeCount(), [&](NodeId node) {
    const double length = unitResistances_ ? 1 : tree_.length(node);
    longest = std::max(longest, length);
    shortest = std::min(shortest, length > 0 ? length : shortest);
    sum += length * tree_.tipsUnder(node);
  });
  scale_ = 1 / longest;
  leastTipResistance_ = 1e-25 * std::clamp(shortest * scale_, 1e-60, 1.0);
  trace_ = sum * scale_;
}

// Bars and keeps tips, and scales the best free tip to 1.
void Network::applyRules(const Candidates& candidates) {
  double best = 0;
  forEachIn(0, tree_.tipCount(), [&](TipIndex tip) {
    if (!candidates.isFree(tip)) qualities_[tip] = 0;
    best = std::max(best, qualities_[tip]);
  });
  if (best > 0) forEachIn(0, tree_.tipCount(), [&](TipIndex tip) { qualities_[tip] /= best; });
  for (const TipIndex tip : candidates.kept()) {
    qualities_[tip] = std::numeric_limits<double>::infinity();
  }
}

}  // namespace phylodpp
