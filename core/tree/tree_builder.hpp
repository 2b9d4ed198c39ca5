#pragma once

#include <algorithm>
#include <limits>
#include <string_view>

#include "core/tree/tree.hpp"

namespace phylodpp {

// Leaves room to sample within the 4 GB that wasm can address.
inline constexpr NodeId mostNodes = 40'000'000;

// Builds a Tree in the order of a depth-first walk: open a node, add its children, close it.
class TreeBuilder {
 public:
  // The sizes are hints that save regrowing the arrays.
  explicit TreeBuilder(std::size_t nodes = 0, std::size_t labelBytes = 0);

  // The node that is open, or noNode.
  NodeId current() const { return current_; }
  std::int32_t openCount() const { return openCount_; }
  // The tips closed so far.
  TipIndex tipCount() const { return tipCount_; }

  NodeId open() {
    if (nodeCount_ == tree_.nodeCount()) addRoomForNodes();
    const NodeId node = nodeCount_++;
    tree_.parents_[node] = current_;
    tree_.depths_[node] = openCount_++;
    tree_.firstTips_[node] = tipCount_;
    tree_.lengths_[node] = std::numeric_limits<double>::quiet_NaN();
    tree_.labelStarts_[node] = 0;
    return current_ = node;
  }

  [[gnu::always_inline]] void close() {
    tree_.ends_[current_] = nodeCount_;
    if (tree_.isTip(current_)) tree_.tips_[tipCount_++] = current_;
    tree_.height_ = std::max(tree_.height_, --openCount_);
    current_ = tree_.parents_[current_];
  }

  // Of the open node. The label must not hold NUL.
  void setLabel(std::string_view label) {
    if (label.empty()) return;
    const std::size_t start = labelBytes_;
    labelBytes_ += label.size() + 1;
    if (labelBytes_ > tree_.labelText_.size()) tree_.labelText_.resize(2 * labelBytes_);
    tree_.labelStarts_[current_] = static_cast<std::uint32_t>(start);
    label.copy(&tree_.labelText_[start], label.size());
    tree_.labelText_[labelBytes_ - 1] = '\0';
  }

  // Of the open node. The length must be finite.
  void setLength(double length) {
    tree_.lengths_[current_] = length;
    if (current_ == rootNode) return;
    LengthSummary& summary = tree_.lengthSummary_;
    ++summary.given;
    summary.positive += length > 0 ? 1 : 0;
    summary.negative += length < 0 ? 1 : 0;
    summary.totalAsWritten += length;
  }

  // Closes whatever is still open. Refuses labels that are not UTF-8.
  Tree finish() &&;

 private:
  void addRoomForNodes();
  void resizeNodes(std::size_t nodes);

  Tree tree_;
  NodeId nodeCount_ = 0;
  TipIndex tipCount_ = 0;
  std::size_t labelBytes_ = 1;
  NodeId current_ = noNode;
  std::int32_t openCount_ = 0;
};

}  // namespace phylodpp
