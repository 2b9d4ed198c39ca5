#pragma once

#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp::testing {

inline bool sameTree(const Tree& first, const Tree& second) {
  if (first.nodeCount() != second.nodeCount()) return false;
  for (NodeId node = rootNode; node < first.nodeCount(); ++node) {
    if (first.parent(node) != second.parent(node) || first.label(node) != second.label(node) ||
        first.writtenLength(node) != second.writtenLength(node)) {
      return false;
    }
  }
  return true;
}

inline std::vector<std::string> tipNamesOf(const Tree& tree) {
  std::vector<std::string> names;
  for (const NodeId tip : tree.tips()) names.emplace_back(tree.label(tip));
  return names;
}

}  // namespace phylodpp::testing
