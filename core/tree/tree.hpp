#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/raw_vector.hpp"

namespace phylodpp {

// A node's place in preorder. The root is 0, and v's clade is the range [v, end(v)).
using NodeId = std::int32_t;
// A tip's place among the tips, in file order. This is how the JS API refers to tips.
using TipIndex = std::int32_t;

inline constexpr NodeId noNode = -1;
inline constexpr NodeId rootNode = 0;

// What the file said about branch lengths. The root edge is in none of the counts.
struct LengthSummary {
  std::int32_t given = 0;
  std::int32_t positive = 0;
  std::int32_t negative = 0;
  double totalAsWritten = 0;

  void count(double length) {
    ++given;
    positive += length > 0 ? 1 : 0;
    negative += length < 0 ? 1 : 0;
    totalAsWritten += length;
  }
};

// An immutable rooted tree in parallel arrays. Parents come before their children, so a forward
// loop sweeps down the tree and a backward loop sweeps up. Made by TreeBuilder. Copies share their
// arrays, so they cost nothing.
class Tree {
 public:
  NodeId nodeCount() const { return static_cast<NodeId>(parents_.size()); }
  TipIndex tipCount() const { return static_cast<TipIndex>(tips_.size()); }
  // In edges.
  std::int32_t height() const { return shape_->height; }

  // noNode for the root.
  NodeId parent(NodeId node) const { return parents_[node]; }
  // One past the clade's last node. The children of v are v + 1, end(v + 1), ... up to end(v).
  NodeId end(NodeId node) const { return ends_[node]; }
  std::int32_t depth(NodeId node) const { return depths_[node]; }
  bool isTip(NodeId node) const { return ends_[node] == node + 1; }
  bool contains(NodeId clade, NodeId node) const { return clade <= node && node < ends_[clade]; }

  std::span<const NodeId> tips() const { return tips_; }
  NodeId tipNode(TipIndex tip) const { return tips_[tip]; }
  // The number of tips before `node`, which may be nodeCount(). For a tip, its index.
  TipIndex firstTip(NodeId node) const { return firstTips_[node]; }
  TipIndex tipsUnder(NodeId node) const { return firstTips_[ends_[node]] - firstTips_[node]; }
  // An inner node's place among the inner nodes, in preorder.
  NodeId innerIndex(NodeId node) const { return node - firstTips_[node]; }

  // Empty where the file gives none.
  std::string_view label(NodeId node) const { return labelText_ + labelStarts_[node]; }
  // The same, except for a clade that has its name from an annotation: what stood after its ")".
  std::string_view writtenLabel(NodeId node) const {
    const auto& starts = shape_->writtenLabelStarts;
    return starts.empty() ? label(node) : labelText_ + starts[node];
  }
  bool namesFromAnnotations() const { return !shape_->writtenLabelStarts.empty(); }
  std::string_view tipName(TipIndex tip) const { return label(tips_[tip]); }

  const LengthSummary& lengthSummary() const { return lengthSummary_; }
  // Lengths that are all zero or negative say nothing about distance.
  bool hasUsableLengths() const { return lengthSummary_.positive > 0; }
  // The length of the edge above `node` in every computation: 1 in a tree without usable lengths,
  // else as written, with missing and negative ones as 0. Most callers leave out the root's.
  double length(NodeId node) const {
    if (!hasUsableLengths()) return 1;
    return lengths_[node] > 0 ? lengths_[node] : 0;
  }
  std::optional<double> writtenLength(NodeId node) const;

  // The same nodes and names with other lengths, one for each node. NaN stands for none.
  Tree withLengths(RawVector<double> lengths) const;

 private:
  friend class TreeBuilder;

  struct Shape {
    RawVector<NodeId> parents;
    RawVector<NodeId> ends;
    RawVector<std::int32_t> depths;
    RawVector<TipIndex> firstTips;
    RawVector<NodeId> tips;
    RawVector<std::uint32_t> labelStarts;
    RawVector<std::uint32_t> writtenLabelStarts;  // empty where they equal labelStarts
    RawVector<char> labelText;  // each label ends in NUL; the first is the empty one
    std::int32_t height = 0;
  };

  Tree(std::shared_ptr<const Shape> shape, RawVector<double> lengths, LengthSummary summary);

  std::shared_ptr<const Shape> shape_;
  std::shared_ptr<const RawVector<double>> heldLengths_;
  LengthSummary lengthSummary_;
  // Views of the two above, which save the sweeps a second look-up at every node.
  std::span<const NodeId> parents_ = shape_->parents;
  std::span<const NodeId> ends_ = shape_->ends;
  std::span<const std::int32_t> depths_ = shape_->depths;
  std::span<const TipIndex> firstTips_ = shape_->firstTips;
  std::span<const NodeId> tips_ = shape_->tips;
  std::span<const std::uint32_t> labelStarts_ = shape_->labelStarts;
  const char* labelText_ = shape_->labelText.data();
  std::span<const double> lengths_ = *heldLengths_;  // NaN where missing
};

}  // namespace phylodpp
