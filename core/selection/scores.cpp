#include "core/selection/scores.hpp"

#include <cmath>
#include <limits>

#include "core/base/short_calls.hpp"
#include "core/kernels/tip_kernel.hpp"
#include "core/sampling/matrix_determinant.hpp"

namespace phylodpp {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// With the members grounded, joining two branches multiplies the determinant by the sum of their
// resistances, and leaves them in parallel.
double treeLogDet(const Tree& tree, KernelKind kind, const Span& span) {
  std::vector<double> below(span.nodes.size(), infinity);
  double logDet = 0;
  for (auto entry = std::ssize(span.nodes) - 1;; --entry) {
    const NodeId node = span.nodes[entry];
    if (tree.isTip(node)) {
      below[entry] = 0;
      if (kind == KernelKind::normalized) logDet -= std::log(tree.depth(node) + 1);
    }
    const double branch = below[entry] + nodeWeight(tree, kind, node);
    if (entry == 0) return kind == KernelKind::unrooted ? logDet : logDet + std::log(branch);
    double& others = below[span.parents[entry]];
    if (others == infinity) {
      others = branch;
      continue;
    }
    if (others + branch == 0) return -infinity;
    logDet += std::log(others + branch);
    others *= branch / (others + branch);
  }
}

}  // namespace

bool anyCoincide(const Tree& tree, std::span<const TipIndex> tips) {
  return treeLogDet(tree, KernelKind::unrooted, spanOf(tree, tipNodes(tree, tips))) == -infinity;
}

Diversity diversityOf(const Tree& tree, const Span& span) {
  double joining = 0;
  double stem = 0;
  for (std::int32_t entry = 1; entry < std::ssize(span.nodes); ++entry) {
    (entry > span.commonAncestor ? joining : stem) += tree.length(span.nodes[entry]);
  }
  return {joining, joining + stem};
}

DistanceSums::DistanceSums(const Tree& tree, const Candidates& candidates, bool weighted)
    : tree_(tree), distancesBelow_(tree.nodeCount() - tree.tipCount()) {
  if (candidates.hasRules()) {
    weightsUnder_.resize(tree.nodeCount());
    forEachIn(0, tree.tipCount(), [&](TipIndex tip) {
      if (!candidates.isCounted(tip)) return;
      weightsUnder_[tree.tipNode(tip)] = weighted ? candidates.weight(tip) : 1;
    });
    forEachBackIn(1, tree.nodeCount(),
                  [&](NodeId node) { weightsUnder_[tree.parent(node)] += weightsUnder_[node]; });
  }
  forEachBackIn(1, tree.nodeCount(), [&](NodeId node) {
    distancesBelow_[tree.innerIndex(tree.parent(node))] += distancesVia(node, 0);
  });
}

double DistanceSums::distancesVia(NodeId node, double toParent) const {
  const double below = tree_.isTip(node) ? 0 : distancesBelow_[tree_.innerIndex(node)];
  return below + weightUnder(node) * (toParent + tree_.length(node));
}

// A clade that holds no pick is served whole by the pick nearest to where it leaves the span.
double DistanceSums::sum(const Span& span) const {
  const auto size = std::ssize(span.nodes);
  std::vector<double> nearest(size, infinity);
  for (auto entry = size - 1; entry > 0; --entry) {
    const NodeId node = span.nodes[entry];
    if (tree_.isTip(node)) nearest[entry] = 0;
    double& above = nearest[span.parents[entry]];
    above = std::min(above, nearest[entry] + tree_.length(node));
  }
  double sum = 0;
  // For each entry, its first child that is not yet accounted for.
  std::vector<NodeId> nextChild(size);
  const auto addChildrenUpTo = [&](std::int32_t entry, NodeId stop) {
    for (NodeId child = nextChild[entry]; child < stop; child = tree_.end(child)) {
      sum += distancesVia(child, nearest[entry]);
    }
  };
  for (std::int32_t entry = 0; entry < size; ++entry) {
    const NodeId node = span.nodes[entry];
    nextChild[entry] = node + 1;
    if (entry == 0) continue;
    const std::int32_t parent = span.parents[entry];
    nearest[entry] = std::min(nearest[entry], nearest[parent] + tree_.length(node));
    addChildrenUpTo(parent, node);
    nextChild[parent] = tree_.end(node);
  }
  for (std::int32_t entry = 0; entry < size; ++entry) {
    addChildrenUpTo(entry, tree_.end(span.nodes[entry]));
  }
  return sum;
}

double DistanceSums::mean(const Span& span) const {
  return weightUnder(rootNode) > 0 ? sum(span) / weightUnder(rootNode) : 0;
}

Scorer::Scorer(const Tree& tree, KernelKind kind, const Candidates& candidates)
    : tree_(tree),
      kind_(kind),
      matrix_(needsMatrix(kind) ? tipKernel(tree, kind) : nullptr),
      distances_(tree, candidates, false) {}

Scorer::~Scorer() = default;

std::optional<double> Scorer::logDet(std::span<const TipIndex> tips, const Span& span) const {
  const double value = matrix_ ? MatrixDeterminant(*matrix_, std::ssize(tips)).assign(tips)
                               : treeLogDet(tree_, kind_, span);
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> Scorer::logDet(std::span<const TipIndex> tips) const {
  return logDet(tips, spanOf(tree_, tipNodes(tree_, tips)));
}

Scores Scorer::score(std::span<const TipIndex> tips) const {
  const Span span = spanOf(tree_, tipNodes(tree_, tips));
  const Diversity diversity = diversityOf(tree_, span);
  return {logDet(tips, span), diversity.pd, diversity.rootedPd, distances_.mean(span)};
}

}  // namespace phylodpp
