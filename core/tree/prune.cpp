#include "core/tree/prune.hpp"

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
  double mergedLength = 0;
  for (std::int32_t entry = top; entry < size; ++entry) {
    const NodeId node = span.nodes[entry];
    if (entry != top) mergedLength += tree.length(node);
    if (entry != top && childCounts[entry] == 1 && tree.hasUsableLengths()) continue;
    for (; !open.empty() && !tree.contains(open.back(), node); open.pop_back()) builder.close();
    builder.open();
    open.push_back(node);
    builder.setLabel(tree.label(node));
    if (entry != top && tree.lengthSummary().given > 0) {
      builder.setLength(tree.hasUsableLengths() ? mergedLength : 0);
    }
    mergedLength = 0;
  }
  return std::move(builder).finish();
}

Tree subtree(const Tree& tree, NodeId clade) {
  TreeBuilder builder(tree.end(clade) - clade);
  for (NodeId node = clade; node < tree.end(clade); ++node) {
    while (builder.openCount() > tree.depth(node) - tree.depth(clade)) builder.close();
    builder.open();
    builder.setLabel(tree.label(node));
    if (const auto length = tree.writtenLength(node); length && node != clade) {
      builder.setLength(*length);
    }
  }
  return std::move(builder).finish();
}

}  // namespace phylodpp
