#include "core/tree/shown_tree.hpp"

#include <algorithm>
#include <cstdint>

#include "core/tree/tree_builder.hpp"

namespace phylodpp {
namespace {

// A point on the branch above `node`. At the file's root, the tree keeps that root.
struct RootPoint {
  NodeId node = rootNode;
  double above = 0;
};

RootPoint midpointOf(const Tree& tree) {
  // For each node, the farthest tip below it and the distance to that tip.
  std::vector<NodeId> farthest(tree.nodeCount(), noNode);
  std::vector<double> reach(tree.nodeCount());
  double diameter = 0;
  NodeId deeperEnd = noNode;
  for (NodeId node = tree.nodeCount() - 1; node > rootNode; --node) {
    if (tree.isTip(node)) farthest[node] = node;
    const NodeId parent = tree.parent(node);
    const double through = reach[node] + tree.length(node);
    const bool isFirst = farthest[parent] == noNode;
    const double across = through + reach[parent];
    if (isFirst || through > reach[parent]) {
      farthest[parent] = farthest[node];
      reach[parent] = through;
    }
    if (!isFirst && across > diameter) {
      diameter = across;
      deeperEnd = farthest[parent];
    }
  }
  if (deeperEnd == noNode) return {};
  RootPoint point{deeperEnd, diameter / 2};
  while (tree.parent(point.node) != rootNode && point.above > tree.length(point.node)) {
    point.above -= tree.length(point.node);
    point.node = tree.parent(point.node);
  }
  return {point.node, std::min(point.above, tree.length(point.node))};
}

RootPoint rootPointOf(const Tree& tree, const Arrangement& arrangement) {
  const NodeId outgroup = placeOf(tree, arrangement.outgroup).node;
  const RootPoint point =
      arrangement.midpoint ? midpointOf(tree) : RootPoint{outgroup, tree.length(outgroup) / 2};
  return tree.tipsUnder(point.node) == tree.tipCount() ? RootPoint{} : point;
}

// Walks the tree from its new root. A part is a node's clade, or ~node for all outside that clade.
class Arranger {
 public:
  Arranger(const Tree& source, RootPoint root, Order order)
      : source_(source), root_(root), order_(order) {}

  // Fills `origins` with the part that each node of the result is.
  Tree build(std::vector<NodeId>& origins) {
    TreeBuilder builder(source_.nodeCount() + 1);
    origins.reserve(source_.nodeCount() + 1);
    for (waiting_.push_back({rootNode, 0}); !waiting_.empty();) {
      const auto [part, depth] = waiting_.back();
      waiting_.pop_back();
      while (builder.openCount() > depth) builder.close();
      builder.open();
      origins.push_back(part);
      if (part >= 0) builder.setLabel(source_.label(part));
      if (part != rootNode) builder.setLength(lengthOf(part));
      listChildren(part);
      orderChildren();
      for (auto child = children_.rbegin(); child != children_.rend(); ++child) {
        waiting_.push_back({*child, depth + 1});
      }
    }
    return std::move(builder).finish();
  }

 private:
  struct Waiting {
    NodeId part;
    std::int32_t depth;
  };

  TipIndex tipsIn(NodeId part) const {
    return part >= 0 ? source_.tipsUnder(part) : source_.tipCount() - source_.tipsUnder(~part);
  }

  double lengthOf(NodeId part) const {
    if (part == root_.node) return root_.above;
    if (part == ~root_.node) return source_.length(root_.node) - root_.above;
    return source_.length(part >= 0 ? part : ~part);
  }

  void listClades(NodeId first, NodeId end) {
    for (NodeId node = first; node < end; node = source_.end(node)) children_.push_back(node);
  }

  void listChildren(NodeId part) {
    children_.clear();
    if (part == rootNode && root_.node != rootNode) {
      children_ = {root_.node, ~root_.node};
    } else if (part >= 0) {
      listClades(part + 1, source_.end(part));
    } else {
      // Going on round the parent keeps each tip between the neighbours that it had.
      const NodeId parent = source_.parent(~part);
      listClades(source_.end(~part), source_.end(parent));
      if (tipsIn(~parent) > 0) children_.push_back(~parent);
      listClades(parent + 1, ~part);
    }
  }

  void orderChildren() {
    if (order_ == Order::file) return;
    // Sorting by size and then by place keeps clades of one size in their order.
    keys_.clear();
    for (std::size_t place = 0; place < children_.size(); ++place) {
      const TipIndex tips = tipsIn(children_[place]);
      const std::uint64_t rank = order_ == Order::smallFirst ? tips : source_.tipCount() - tips;
      keys_.push_back(rank << 32U | place);
    }
    std::ranges::sort(keys_);
    unordered_ = children_;
    for (std::size_t place = 0; place < keys_.size(); ++place) {
      children_[place] = unordered_[static_cast<std::uint32_t>(keys_[place])];
    }
  }

  const Tree& source_;
  RootPoint root_;
  Order order_;
  std::vector<Waiting> waiting_;
  std::vector<NodeId> children_;
  std::vector<NodeId> unordered_;
  std::vector<std::uint64_t> keys_;
};

}  // namespace

ShownTree::ShownTree(const Tree& source, const Arrangement& arrangement)
    : source_(source), tree_(source) {
  const RootPoint root = rootPointOf(source, arrangement);
  if (root.node == rootNode && arrangement.order == Order::file) return;
  tree_ = Arranger(source, root, arrangement.order).build(origins_);
  rows_.resize(source.tipCount());
  tips_.resize(source.tipCount());
  for (TipIndex row = 0; row < source.tipCount(); ++row) {
    tips_[row] = source.firstTip(origins_[tree_.tipNode(row)]);
    rows_[tips_[row]] = row;
  }
}

Origin ShownTree::originOf(NodeId shown) const {
  const NodeId node = placeOf(tree_, shown).node;
  const NodeId part = origins_.empty() ? node : origins_[node];
  return {.node = part >= 0 ? part : ~part, .outside = part < 0};
}

std::vector<RowRange> ShownTree::rowsOf(const Origin& origin) const {
  const Place clade = placeOf(source_, origin.node);
  std::vector<RowRange> ranges;
  for (TipIndex row = 0; row < tree_.tipCount(); ++row) {
    const TipIndex tip = tipAt(row);
    if ((tip >= clade.firstTip && tip < clade.firstTip + clade.tips) == origin.outside) continue;
    if (ranges.empty() || ranges.back().bottom < row) ranges.push_back({row, row});
    ++ranges.back().bottom;
  }
  return ranges;
}

}  // namespace phylodpp
