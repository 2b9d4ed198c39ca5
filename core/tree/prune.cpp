#include "core/tree/prune.hpp"

#include "core/tree/lengths.hpp"
#include "core/tree/span.hpp"
#include "core/tree/tree_builder.hpp"

namespace phylodpp {

Tree prune(const Tree& tree, std::span<const NodeId> tips) {
  const Span span = spanOf(tree, tips);
  const auto size = static_cast<std::int32_t>(span.nodes.size());
  std::vector<std::int32_t> childCounts(size);
  for (std::int32_t entry = 1; entry < size; ++entry) ++childCounts[span.parents[entry]];

  // Readers expect a pair of parentheses, so a single tip keeps the root above it.
  const std::int32_t top = tips.size() == 1 ? 0 : span.commonAncestor;
  TreeBuilder builder(size);
  std::vector<NodeId> open;
  const bool measuresTips = defaultLengths(tree) == Lengths::given;
  std::optional<double> mergedLength;
  for (std::int32_t entry = top; entry < size; ++entry) {
    const NodeId node = span.nodes[entry];
    if (const auto length = tree.writtenLength(node); length && entry != top) {
      mergedLength = mergedLength.value_or(0) + (*length > 0 ? *length : 0);
    }
    if (entry != top && childCounts[entry] == 1 && tree.hasUsableLengths()) continue;
    for (; !open.empty() && !tree.contains(open.back(), node); open.pop_back()) builder.close();
    builder.open();
    open.push_back(node);
    builder.copyLabels(tree, node);
    // Where the file measures only inner branches, their sum is not the length of a tip's.
    const bool isUnmeasured = !measuresTips && tree.isTip(node) && !tree.writtenLength(node);
    if (mergedLength && !isUnmeasured) builder.setLength(*mergedLength);
    mergedLength.reset();
  }
  return std::move(builder).finish();
}

Tree subtree(const Tree& tree, NodeId clade) {
  TreeBuilder builder(tree.end(clade) - clade);
  for (NodeId node = clade; node < tree.end(clade); ++node) {
    builder.openCopy(tree, node, tree.depth(node) - tree.depth(clade));
    if (const auto length = tree.writtenLength(node); length && node != clade)
      builder.setLength(*length);
  }
  return std::move(builder).finish();
}

}  // namespace phylodpp
