#include "core/formats/newick_writer.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace phylodpp {
namespace {

bool needsQuotes(char byte) {
  return static_cast<unsigned char>(byte) <= ' ' ||
         std::string_view("()[]{}',:;\"=\\").find(byte) != std::string_view::npos;
}

void appendLabel(std::string& text, std::string_view label) {
  if (std::ranges::none_of(label, needsQuotes)) {
    text += label;
    return;
  }
  text += '\'';
  for (const char byte : label) text.append(byte == '\'' ? 2 : 1, byte);
  text += '\'';
}

void appendNode(std::string& text, const Tree& tree, NodeId node) {
  appendLabel(text, tree.label(node));
  if (const auto length = tree.writtenLength(node)) {
    text += ':';
    appendNumber(text, *length);
  }
}

}  // namespace

std::string writeNewick(const Tree& tree) {
  std::string text;
  for (NodeId node = rootNode; node < tree.nodeCount(); ++node) {
    if (node != tree.parent(node) + 1) text += ',';
    if (!tree.isTip(node)) {
      text += '(';
      continue;
    }
    appendNode(text, tree, node);
    for (NodeId clade = tree.parent(node); clade != noNode && tree.end(clade) == node + 1;
         clade = tree.parent(clade)) {
      text += ')';
      appendNode(text, tree, clade);
    }
  }
  return text + ";\n";
}

}  // namespace phylodpp
