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
  TipIndex tipCount() const { return tree_.tipCount(); }

  NodeId open() {
    const NodeId node = tree_.nodeCount();
    if (node == mostNodes) refuseSize();
    tree_.parents_.push_back(current_);
    tree_.ends_.push_back(noNode);
    tree_.depths_.push_back(openCount_++);
    tree_.firstTips_.push_back(tree_.tipCount());
    tree_.lengths_.push_back(std::numeric_limits<double>::quiet_NaN());
    tree_.labelStarts_.push_back(0);
    return current_ = node;
  }

  void close() {
    tree_.ends_[current_] = tree_.nodeCount();
    if (tree_.isTip(current_)) tree_.tips_.push_back(current_);
    tree_.height_ = std::max(tree_.height_, --openCount_);
    current_ = tree_.parents_[current_];
  }

  // Of the open node. The label must not hold NUL.
  void setLabel(std::string_view label) {
    if (label.empty()) return;
    tree_.labelStarts_[current_] = static_cast<std::uint32_t>(tree_.labelText_.size());
    tree_.labelText_.insert(tree_.labelText_.end(), label.begin(), label.end());
    tree_.labelText_.push_back('\0');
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
  [[noreturn]] static void refuseSize();

  Tree tree_;
  NodeId current_ = noNode;
  std::int32_t openCount_ = 0;
};

}  // namespace phylodpp
