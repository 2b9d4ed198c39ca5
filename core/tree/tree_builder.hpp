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
    if (nodeCount_ == std::ssize(shape_.parents)) addRoomForNodes();
    const NodeId node = nodeCount_++;
    shape_.parents[node] = current_;
    shape_.depths[node] = openCount_++;
    shape_.firstTips[node] = tipCount_;
    lengths_[node] = std::numeric_limits<double>::quiet_NaN();
    shape_.labelStarts[node] = 0;
    return current_ = node;
  }

  [[gnu::always_inline]] void close() {
    shape_.ends[current_] = nodeCount_;
    if (nodeCount_ == current_ + 1) shape_.tips[tipCount_++] = current_;
    shape_.height = std::max(shape_.height, --openCount_);
    current_ = shape_.parents[current_];
  }

  // Of the open node. The label must not hold NUL.
  void setLabel(std::string_view label) {
    if (!label.empty()) shape_.labelStarts[current_] = addText(label);
  }

  // Of the open node: a name that is shown in place of its label. An empty one changes nothing.
  void setCladeName(std::string_view name);
  void copyLabels(const Tree& tree, NodeId node);

  // Closes nodes until `depth` are open, and opens one with the labels of `node`.
  void openCopy(const Tree& tree, NodeId node, std::int32_t depth);

  // Of the open node. The length must be finite.
  void setLength(double length) {
    lengths_[current_] = length;
    if (current_ != rootNode) lengthSummary_.count(length);
  }

  // Closes whatever is still open. Refuses labels that are not UTF-8.
  Tree finish() &&;

 private:
  std::uint32_t addText(std::string_view text) {
    const std::size_t start = labelBytes_;
    labelBytes_ += text.size() + 1;
    if (labelBytes_ > shape_.labelText.size()) shape_.labelText.resize(2 * labelBytes_);
    text.copy(&shape_.labelText[start], text.size());
    shape_.labelText[labelBytes_ - 1] = '\0';
    return static_cast<std::uint32_t>(start);
  }

  void addRoomForNodes();
  void resizeNodes(std::size_t nodes);

  Tree::Shape shape_;
  RawVector<double> lengths_;
  std::vector<std::pair<NodeId, std::uint32_t>> cladeNameStarts_;
  LengthSummary lengthSummary_;
  NodeId nodeCount_ = 0;
  TipIndex tipCount_ = 0;
  std::size_t labelBytes_ = 1;
  NodeId current_ = noNode;
  std::int32_t openCount_ = 0;
};

}  // namespace phylodpp
