// Whole files of Newick, NHX or NEXUS, as UTF-8 text.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/formats/annotations.hpp"
#include "core/tree/distinct_names.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

struct TreeFile {
  Tree tree;
  std::int32_t treeCount = 1;
  std::vector<std::string> notices;
  DistinctNames names;
  TipAnnotations annotations;
};

struct TreeChoice {
  std::int32_t number = 1;
  std::string clade;  // empty for the whole tree
};

TreeFile readTreeFile(const std::string& text, const TreeChoice& choice = {});

struct Reading {
  std::int32_t treeCount = 0;
  // Set where the file ends inside a tree.
  std::optional<std::string> notice;
};

// Hands over each finished tree in file order.
Reading forEachTree(const std::string& text, const std::function<void(Tree&&)>& visit);

}  // namespace phylodpp
