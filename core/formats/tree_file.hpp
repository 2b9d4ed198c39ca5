#pragma once

#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

struct TreeFile {
  Tree tree;
  std::int32_t treeCount = 1;
  std::vector<std::string> notices;
};

// The first tree of a file's UTF-8 text.
TreeFile readTreeFile(const std::string& text);

}  // namespace phylodpp
