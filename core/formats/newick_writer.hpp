#pragma once

#include <functional>
#include <string>

#include "core/tree/tree.hpp"

namespace phylodpp {

// The label that the node's file gave it, or failing that its name from an annotation.
std::string_view labelToWrite(const Tree& tree, NodeId node);

// Appends a label, in quotes if any reader of Newick needs them.
void appendNewickLabel(std::string& text, std::string_view label, bool alwaysQuote = false);

// Whether a node's label, bare after the text `before`, would look like the end of a number with a
// decimal comma, as in "A:1,2" and "(A,B)1,2:3".
bool mimicsDecimalComma(const Tree& tree, NodeId node, std::string_view label,
                        std::string_view before);

// Appends what stands for a node before its length.
using LabelWriter = std::function<void(std::string& text, NodeId node)>;

// Ends in ";\n".
std::string writeNewick(const Tree& tree, const LabelWriter& appendLabel);

// `tipNames` replace the tree's own, unless there are none. Reading the text back gives the same
// tree, labels and lengths.
std::string writeNewick(const Tree& tree, std::span<const std::string> tipNames = {});

}  // namespace phylodpp
