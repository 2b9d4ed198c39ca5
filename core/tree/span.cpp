#include "core/tree/span.hpp"

#include <algorithm>

namespace phylodpp {

Span spanOf(const Tree& tree, std::span<const NodeId> nodes) {
  Span span;
  NodeId previous = noNode;
  for (const NodeId last : nodes) {
    // An ancestor that comes no later than the previous node is that node's ancestor too.
    const auto start = std::ssize(span.nodes);
    for (NodeId node = last; node > previous; node = tree.parent(node)) span.nodes.push_back(node);
    std::reverse(span.nodes.begin() + start, span.nodes.end());
    previous = last;
  }

  std::vector<std::int32_t> path;
  span.parents.reserve(span.nodes.size());
  for (std::int32_t entry = 0; entry < std::ssize(span.nodes); ++entry) {
    const NodeId node = span.nodes[entry];
    path.resize(tree.depth(node));
    span.parents.push_back(path.empty() ? -1 : path.back());
    path.push_back(entry);
    if (node <= nodes.front() && tree.contains(node, nodes.back())) span.commonAncestor = entry;
  }
  return span;
}

std::vector<NodeId> tipNodes(const Tree& tree, std::span<const TipIndex> tips) {
  std::vector<NodeId> nodes(tips.size());
  std::ranges::transform(tips, nodes.begin(), [&](TipIndex tip) { return tree.tipNode(tip); });
  return nodes;
}

std::vector<TipIndex> tipIndices(const Tree& tree, std::span<const NodeId> nodes) {
  std::vector<TipIndex> tips(nodes.size());
  std::ranges::transform(nodes, tips.begin(), [&](NodeId node) { return tree.firstTip(node); });
  return tips;
}

}  // namespace phylodpp
