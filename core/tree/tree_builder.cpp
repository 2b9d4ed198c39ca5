#include "core/tree/tree_builder.hpp"

namespace phylodpp {

TreeBuilder::TreeBuilder(std::size_t nodes, std::size_t labelBytes) {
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

Tree TreeBuilder::finish() && {
  while (current_ != noNode) close();
  tree_.firstTips_.push_back(tree_.tipCount());
  return std::move(tree_);
}

}  // namespace phylodpp
