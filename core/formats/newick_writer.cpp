#include "core/formats/newick_writer.hpp"

#include <algorithm>
#include <array>

#include "core/base/short_calls.hpp"
#include "core/base/text.hpp"
#include "core/formats/network.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

// The comma before a tip follows the previous child of the tip's parent.
NodeId previousSibling(const Tree& tree, NodeId node) {
  NodeId sibling = node - 1;
  while (tree.parent(sibling) != tree.parent(node)) sibling = tree.parent(sibling);
  return sibling;
}

bool needsQuotes(char byte) {
  static constexpr auto table = [] {
    std::array<bool, 256> marks{};
    std::fill_n(marks.begin(), ' ' + 1, true);
    for (const unsigned char mark : std::string_view("()[]{}',:;\"=\\")) marks[mark] = true;
    return marks;
  }();
  return table[static_cast<unsigned char>(byte)];
}

}  // namespace

bool mimicsDecimalComma(const Tree& tree, NodeId node, std::string_view label,
                        std::string_view before) {
  if (label.empty() || !isDigit(label[0]) || !before.ends_with(',')) return false;
  const bool followsLength = tree.writtenLength(previousSibling(tree, node)).has_value();
  return isDigit(before[before.size() - 2]) &&
         followsLength != tree.writtenLength(node).has_value();
}

std::string_view labelToWrite(const Tree& tree, NodeId node) {
  const std::string_view written = tree.writtenLabel(node);
  return written.empty() ? tree.label(node) : written;
}

void appendNewickLabel(std::string& text, std::string_view label, bool alwaysQuote) {
  if (!alwaysQuote && std::ranges::none_of(label, needsQuotes) && hybridTag(label).empty()) {
    text += label;
    return;
  }
  text += '\'';
  for (const char byte : label) text.append(byte == '\'' ? 2 : 1, byte);
  text += '\'';
}

std::string writeNewick(const Tree& tree, const LabelWriter& appendLabel) {
  std::string text;
  const auto appendNode = [&](NodeId node) {
    appendLabel(text, node);
    if (const auto length = tree.writtenLength(node)) {
      text += ':';
      appendNumber(text, *length);
    }
  };
  forEachIn(rootNode, tree.nodeCount(), [&](NodeId node) {
    if (node != tree.parent(node) + 1) text += ',';
    if (!tree.isTip(node)) {
      text += '(';
      return;
    }
    appendNode(node);
    for (NodeId clade = tree.parent(node); clade != noNode && tree.end(clade) == node + 1;
         clade = tree.parent(clade)) {
      text += ')';
      appendNode(clade);
    }
  });
  text += ";\n";
  return text;
}

std::string writeNewick(const Tree& tree, std::span<const std::string> tipNames) {
  return writeNewick(tree, [&](std::string& text, NodeId node) {
    const bool renamed = tree.isTip(node) && !tipNames.empty();
    const std::string_view label =
        renamed ? tipNames[tree.firstTip(node)] : labelToWrite(tree, node);
    appendNewickLabel(text, label, mimicsDecimalComma(tree, node, label, text));
  });
}

}  // namespace phylodpp
