#include "core/sampling/network.hpp"

#include <limits>
#include <utility>

#include "core/base/short_calls.hpp"
#include "core/tree/span.hpp"
#include "core/tree/tree_builder.hpp"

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

Network::Network(Tree tree, const Network& whole)
    : tree_(std::move(tree)), unrooted_(whole.unrooted_), unitResistances_(false) {}

// Resistances in series add up, so a node with one child hands its own to that child.
Network Network::restrictedTo(std::span<const TipIndex> tips) const {
  const Span span = spanOf(tree_, tipNodes(tree_, tips));
  std::vector<std::int32_t> children(span.nodes.size());
  for (const std::int32_t parent : std::span(span.parents).subspan(1)) ++children[parent];
  TreeBuilder builder(2 * tips.size() + 1);
  std::vector<NodeId> openEnds;
  double handed = 0;
  forEachIn(0, static_cast<std::int32_t>(span.nodes.size()), [&](std::int32_t entry) {
    const NodeId node = span.nodes[entry];
    handed += resistance(node);
    if (entry > 0 && children[entry] == 1) return;
    for (; !openEnds.empty() && openEnds.back() <= node; openEnds.pop_back()) builder.close();
    builder.open();
    builder.setLength(std::exchange(handed, 0));
    openEnds.push_back(tree_.end(node));
  });
  Network part(std::move(builder).finish(), *this);
  for (const TipIndex tip : tips) part.qualities_.push_back(quality(tip));
  return part;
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

void Network::reweigh(const Candidates& candidates, const std::function<double(TipIndex)>& zOf) {
  qualities_.resize(tree_.tipCount(), 1);
  forEachIn(0, tree_.tipCount(), [&](TipIndex tip) {
    if (candidates.isFree(tip)) qualities_[tip] *= zOf(tip);
  });
  firstZ_ = applyRules(candidates);
}

// Bars and keeps tips, and scales the best free tip to 1. Returns the quality that it had.
double Network::applyRules(const Candidates& candidates) {
  double best = 0;
  forEachIn(0, tree_.tipCount(), [&](TipIndex tip) {
    if (!candidates.isFree(tip)) qualities_[tip] = 0;
    best = std::max(best, qualities_[tip]);
  });
  if (best > 0) forEachIn(0, tree_.tipCount(), [&](TipIndex tip) { qualities_[tip] /= best; });
  for (const TipIndex tip : candidates.kept()) {
    qualities_[tip] = std::numeric_limits<double>::infinity();
  }
  return best;
}

}  // namespace phylodpp
