#include "core/tree/tree_builder.hpp"

#include "core/base/error.hpp"
#include "core/tree/utf8.hpp"

namespace phylodpp {

TreeBuilder::TreeBuilder(std::size_t nodes, std::size_t labelBytes) {
  resizeNodes(std::min<std::size_t>(nodes, mostNodes));
  tree_.labelText_.resize(labelBytes + 1);
  tree_.labelText_[0] = '\0';
}

void TreeBuilder::resizeNodes(std::size_t nodes) {
  tree_.parents_.resize(nodes);
  tree_.ends_.resize(nodes);
  tree_.depths_.resize(nodes);
  tree_.firstTips_.resize(nodes + 1);
  tree_.tips_.resize(nodes);
  tree_.lengths_.resize(nodes);
  tree_.labelStarts_.resize(nodes);
}

void TreeBuilder::addRoomForNodes() {
  if (nodeCount_ == mostNodes) {
    throw InputError("The tree is too large: the limit is ", mostNodes, " nodes, tips included.");
  }
  resizeNodes(std::min(2 * nodeCount_ + 1, mostNodes));
}

Tree TreeBuilder::finish() && {
  while (current_ != noNode) close();
  resizeNodes(nodeCount_);
  tree_.labelText_.resize(labelBytes_);
  tree_.tips_.resize(tipCount_);
  tree_.firstTips_.back() = tipCount_;
  const std::string_view labels(tree_.labelText_.data(), tree_.labelText_.size());
  if (const std::size_t valid = validUtf8Length(labels); valid < labels.size()) {
    std::string name = labels.data() + labels.rfind('\0', valid) + 1;
    std::ranges::replace_if(name, [](char byte) { return (byte & 0x80) != 0; }, '?');
    throw InputError("The name ", inQuotes(name), " is not UTF-8 text. Save the file as UTF-8.");
  }
  return std::move(tree_);
}

}  // namespace phylodpp
