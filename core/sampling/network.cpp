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
  if (kind == KernelKind::normalized || candidates.hasRules()) setQualities(kind, candidates);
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

void Network::setQualities(KernelKind kind, const Candidates& candidates) {
  qualities_.resize(tree_.tipCount());
  double best = 0;
  for (TipIndex tip = 0; tip < tree_.tipCount(); ++tip) {
    if (!candidates.isFree(tip)) continue;
    const int diagonal = kind == KernelKind::normalized ? tree_.depth(tree_.tipNode(tip)) + 1 : 1;
    qualities_[tip] = candidates.weight(tip) / diagonal;
    best = std::max(best, qualities_[tip]);
  }
  if (best > 0) {
    for (double& quality : qualities_) quality /= best;
  }
  for (const TipIndex tip : candidates.kept()) {
    qualities_[tip] = std::numeric_limits<double>::infinity();
  }
}

}  // namespace phylodpp
