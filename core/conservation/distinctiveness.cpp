#include "core/conservation/distinctiveness.hpp"

#include <limits>

#include "core/base/short_calls.hpp"

namespace phylodpp {
namespace {

std::vector<TipIndex> partakersBefore(const std::vector<bool>& takesPart) {
  std::vector<TipIndex> before(takesPart.size() + 1);
  for (std::size_t tip = 0; tip < takesPart.size(); ++tip)
    before[tip + 1] = before[tip] + (takesPart[tip] ? 1 : 0);
  return before;
}

TipIndex partakersUnder(const Tree& tree, const std::vector<TipIndex>& before, NodeId node) {
  return before[tree.firstTip(tree.end(node))] - before[tree.firstTip(node)];
}

RawVector<double> expectedLosses(const Tree& tree, std::span<const double> risks,
                                 const std::vector<bool>& takesPart) {
  const std::vector<TipIndex> before = partakersBefore(takesPart);
  // A node's entry is the chance that all below it are lost, until the sweep reaches it.
  RawVector<double> losses(tree.nodeCount(), 1);
  forEachBackIn(1, tree.nodeCount(), [&](NodeId node) {
    const TipIndex tip = tree.firstTip(node);
    const double allLost = tree.isTip(node) && takesPart[tip] ? risks[tip] : losses[node];
    losses[tree.parent(node)] *= allLost;
    losses[node] = partakersUnder(tree, before, node) > 0 ? allLost * tree.length(node) : 0;
  });
  losses[rootNode] = 0;
  return losses;
}

// For each tip, the sum of `values` over its branches up to the root.
std::vector<double> sumsToRoot(const Tree& tree, RawVector<double> values,
                               const std::vector<bool>& takesPart) {
  forEachIn(1, tree.nodeCount(), [&](NodeId node) { values[node] += values[tree.parent(node)]; });
  std::vector<double> sums(tree.tipCount(), std::numeric_limits<double>::quiet_NaN());
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    if (takesPart[tip]) sums[tip] = values[tree.tipNode(tip)];
  }
  return sums;
}

}  // namespace

std::vector<double> fairProportions(const Tree& tree, const std::vector<bool>& takesPart) {
  const std::vector<TipIndex> before = partakersBefore(takesPart);
  RawVector<double> portions(tree.nodeCount(), 0);
  forEachIn(1, tree.nodeCount(), [&](NodeId node) {
    if (const TipIndex sharers = partakersUnder(tree, before, node); sharers > 0)
      portions[node] = tree.length(node) / sharers;
  });
  return sumsToRoot(tree, std::move(portions), takesPart);
}

Tree expectedLossTree(const Tree& tree, std::span<const double> risks,
                      const std::vector<bool>& takesPart) {
  return tree.withLengths(expectedLosses(tree, risks, takesPart));
}

std::vector<double> edge2Scores(const Tree& tree, std::span<const double> risks,
                                const std::vector<bool>& takesPart) {
  return sumsToRoot(tree, expectedLosses(tree, risks, takesPart), takesPart);
}

}  // namespace phylodpp
