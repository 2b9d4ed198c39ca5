#include "core/tree/tree_builder.hpp"

#include <limits>

#include "core/base/error.hpp"
#include "core/tree/utf8.hpp"

namespace phylodpp {
namespace {

// Some more than is needed, within what is already reserved.
std::size_t roomFor(std::size_t needed, std::size_t reserved) {
  constexpr std::size_t stretch = 1024;
  return std::max(needed, std::min(needed + stretch, reserved));
}

}  // namespace

TreeBuilder::TreeBuilder(std::size_t nodes, std::size_t labelBytes) {
  nodes = std::min<std::size_t>(nodes, mostNodes);
  tree_.parents_.reserve(nodes);
  tree_.ends_.reserve(nodes);
  tree_.depths_.reserve(nodes);
  tree_.firstTips_.reserve(nodes + 1);
  tree_.tips_.reserve(nodes);
  tree_.lengths_.reserve(nodes);
  tree_.labelStarts_.reserve(nodes);
  tree_.labelText_.reserve(labelBytes + 1);
  tree_.labelText_.push_back('\0');
}

void TreeBuilder::resizeNodes(std::size_t nodes) {
  tree_.parents_.resize(nodes);
  tree_.ends_.resize(nodes);
  tree_.depths_.resize(nodes);
  tree_.firstTips_.resize(nodes);
  tree_.lengths_.resize(nodes, std::numeric_limits<double>::quiet_NaN());
  tree_.labelStarts_.resize(nodes);
}

void TreeBuilder::addRoomForNodes() {
  if (nodeCount_ == mostNodes) {
    throw InputError("The tree is too large: the limit is ", mostNodes, " nodes, tips included.");
  }
  resizeNodes(std::min<std::size_t>(roomFor(nodeCount_ + 1, tree_.parents_.capacity()), mostNodes));
}

void TreeBuilder::addRoomForLabels() {
  tree_.labelText_.resize(roomFor(labelBytes_, tree_.labelText_.capacity()));
}

Tree TreeBuilder::finish() && {
  while (current_ != noNode) close();
  resizeNodes(nodeCount_);
  tree_.labelText_.resize(labelBytes_);
  tree_.firstTips_.push_back(tree_.tipCount());
  const std::string_view labels(tree_.labelText_.data(), tree_.labelText_.size());
  if (const std::size_t valid = validUtf8Length(labels); valid < labels.size()) {
    std::string name = labels.data() + labels.rfind('\0', valid) + 1;
    std::ranges::replace_if(name, [](char byte) { return (byte & 0x80) != 0; }, '?');
    throw InputError("The name ", inQuotes(name), " is not UTF-8 text. Save the file as UTF-8.");
  }
  return std::move(tree_);
}

}  // namespace phylodpp
