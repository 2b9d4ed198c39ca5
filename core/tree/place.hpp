// Clades and tips as a picture refers to them, and finding them by name.
#pragma once

#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// The nodes from `node` to `end`: one clade, or several that are neighbouring siblings.
struct Place {
  NodeId node = rootNode;
  NodeId end = 0;
  TipIndex firstTip = 0;
  TipIndex tips = 0;
  // Empty for several clades, and for a clade whose label is no name.
  std::string name;
};

// `node` is checked, so it may come from outside the core.
Place placeOf(const Tree& tree, NodeId node);

// Whether a clade's label is a name, as opposed to a support value such as 0.98 or 95/100.
bool isCladeName(std::string_view label);

// Whether a label is a number that a program gave, such as NODE_0000123 or mrcaott246ott72472.
bool isSerialLabel(std::string_view label);

// The nodes whose names hold `query`. ASCII case is ignored, and a space equals an underscore.
// Whole names come first, then those that start with the query; among equals, larger clades first.
std::vector<NodeId> findNodes(const Tree& tree, std::string_view query);

}  // namespace phylodpp
