// Whole files of Newick, NHX or NEXUS, and RevBayes logs, as UTF-8 text.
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
  // Which of the file's trees it is, from 1.
  std::int32_t number = 1;
  // Where a clade was chosen: how many tips of the whole tree come before it.
  TipIndex tipsBefore = 0;
  // In decimal years, by node. Empty unless the annotations date every node.
  std::vector<double> nodeDates;
  // What release 0.1.0 misread in this file, so that its fingerprints may differ. Empty if nothing.
  std::string onceMisread;
};

struct TreeChoice {
  // From 1. With 0, the tree that the file marks, or the last of a BEAST or MrBayes log, or the
  // first.
  std::int32_t number = 0;
  // A clade by its label or its node. With neither, the whole tree.
  std::string clade;
  std::optional<NodeId> cladeNode = std::nullopt;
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
