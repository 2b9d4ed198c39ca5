#include "core/tree/tree_builder.hpp"

#include "core/base/error.hpp"
#include "core/tree/utf8.hpp"

namespace phylodpp {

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

void TreeBuilder::refuseSize() {
  throw InputError("The tree is too large: the limit is ", mostNodes, " nodes, tips included.");
}

Tree TreeBuilder::finish() && {
  while (current_ != noNode) close();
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
