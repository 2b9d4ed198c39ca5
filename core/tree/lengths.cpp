#include "core/tree/lengths.hpp"

#include <algorithm>
#include <limits>

#include "core/base/short_calls.hpp"

namespace phylodpp {
namespace {

// A node with h branches on its longest way down to a tip has h / (h + 1) of its parent's age.
RawVector<double> evenLengths(const Tree& tree) {
  std::vector<std::int32_t> branchesBelow(tree.nodeCount());
  forEachBackIn(1, tree.nodeCount(), [&](NodeId node) {
    std::int32_t& ofParent = branchesBelow[tree.parent(node)];
    ofParent = std::max(ofParent, branchesBelow[node] + 1);
  });
  RawVector<double> lengths(tree.nodeCount());
  std::vector<double> ageAtDepth(tree.height() + 1);
  lengths[rootNode] = 0;
  ageAtDepth[0] = 1;
  forEachIn(1, tree.nodeCount(), [&](NodeId node) {
    const std::int32_t depth = tree.depth(node);
    lengths[node] = ageAtDepth[depth - 1] / (branchesBelow[node] + 1);
    ageAtDepth[depth] = lengths[node] * branchesBelow[node];
  });
  return lengths;
}

}  // namespace

Lengths defaultLengths(const Tree& tree) {
  const auto hasLength = [&](NodeId tip) { return tree.writtenLength(tip).has_value(); };
  const bool measuresTips = tree.hasUsableLengths() && std::ranges::any_of(tree.tips(), hasLength);
  return measuresTips ? Lengths::given : Lengths::even;
}

Lengths lengthsUsed(const Tree& tree, Lengths asked) {
  return asked == Lengths::given && !tree.hasUsableLengths() ? Lengths::unit : asked;
}

Tree measured(const Tree& tree, Lengths lengths) {
  if (lengths == Lengths::even) return tree.withLengths(evenLengths(tree));
  if (lengths == Lengths::given || !tree.hasUsableLengths()) return tree;
  return tree.withLengths(
      RawVector<double>(tree.nodeCount(), std::numeric_limits<double>::quiet_NaN()));
}

}  // namespace phylodpp
