#include "core/tree/tree_builder.hpp"

#include "core/base/error.hpp"
#include "core/tree/utf8.hpp"

namespace phylodpp {

TreeBuilder::TreeBuilder(std::size_t nodes, std::size_t labelBytes) {
  resizeNodes(std::min<std::size_t>(nodes, mostNodes));
  shape_.labelText.resize(labelBytes + 1);
  shape_.labelText[0] = '\0';
}

void TreeBuilder::resizeNodes(std::size_t nodes) {
  shape_.parents.resize(nodes);
  shape_.ends.resize(nodes);
  shape_.depths.resize(nodes);
  shape_.firstTips.resize(nodes + 1);
  shape_.tips.resize(nodes);
  lengths_.resize(nodes);
  shape_.labelStarts.resize(nodes);
}

void TreeBuilder::addRoomForNodes() {
  if (nodeCount_ == mostNodes) {
    throw InputError(Fault("too-large", {{"limit", mostNodes}}),
                     "The tree is too large: the limit is ", mostNodes, " nodes, tips included.");
  }
  resizeNodes(std::min(2 * nodeCount_ + 1, mostNodes));
}

void TreeBuilder::setCladeName(std::string_view name) {
  if (!name.empty()) cladeNameStarts_.emplace_back(current_, addText(name));
}

void TreeBuilder::copyLabels(const Tree& tree, NodeId node) {
  setLabel(tree.writtenLabel(node));
  if (!tree.namesFromAnnotations() || tree.label(node) == tree.writtenLabel(node)) return;
  setCladeName(tree.label(node));
}

void TreeBuilder::openCopy(const Tree& tree, NodeId node, std::int32_t depth) {
  while (openCount_ > depth) close();
  open();
  copyLabels(tree, node);
}

Tree TreeBuilder::finish() && {
  while (current_ != noNode) close();
  resizeNodes(nodeCount_);
  shape_.labelText.resize(labelBytes_);
  shape_.tips.resize(tipCount_);
  shape_.firstTips.back() = tipCount_;
  if (!cladeNameStarts_.empty()) shape_.writtenLabelStarts = shape_.labelStarts;
  for (const auto& [node, start] : cladeNameStarts_) shape_.labelStarts[node] = start;
  const std::string_view labels(shape_.labelText.data(), shape_.labelText.size());
  if (const std::size_t valid = validUtf8Length(labels); valid < labels.size()) {
    std::string name = labels.data() + labels.rfind('\0', valid) + 1;
    std::ranges::replace_if(name, [](char byte) { return (byte & 0x80) != 0; }, '?');
    throw InputError(Fault("not-utf8"), "The name ", inQuotes(name), " is not UTF-8 text.");
  }
  return {std::make_shared<const Tree::Shape>(std::move(shape_)), std::move(lengths_),
          lengthSummary_};
}

}  // namespace phylodpp
