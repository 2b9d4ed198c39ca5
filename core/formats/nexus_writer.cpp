#include "core/formats/nexus_writer.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/formats/newick_writer.hpp"
#include "core/tree/span.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr std::string_view colour = "!color=#d55e00";

// NEXUS counts far more characters as punctuation than Newick does.
void appendWord(std::string& text, std::string_view word) {
  const auto isPlain = [](char byte) {
    return isDigit(byte) || (lowerCase(byte) >= 'a' && lowerCase(byte) <= 'z') || byte == '_' ||
           byte == '.';
  };
  appendNewickLabel(text, word, !std::ranges::all_of(word, isPlain));
}

}  // namespace

std::string writeNexus(const Tree& tree, std::span<const std::string> tipNames,
                       std::span<const NodeId> marked) {
  std::vector<bool> coloured(tree.nodeCount());
  if (!marked.empty()) {
    for (const NodeId node : spanOf(tree, marked).nodes) coloured[node] = true;
  }

  std::string text =
      concat("#NEXUS\nBEGIN TAXA;\n\tDIMENSIONS NTAX=", std::to_string(tree.tipCount()),
             ";\n\tTAXLABELS\n");
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    appendWord(text += "\t\t", tipNames[tip]);
    text += coloured[tree.tipNode(tip)] ? concat("[&", colour, "]\n") : "\n";
  }
  // Numbers in the tree keep a name such as "2" from being read as the second taxon.
  text += "\t;\nEND;\nBEGIN TREES;\n\tTRANSLATE\n";
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    appendWord(text += concat("\t\t", std::to_string(tip + 1), ' '), tipNames[tip]);
    text += tip + 1 < tree.tipCount() ? ",\n" : "\n";
  }
  text += "\t;\n\tTREE tree1 = ";
  text += writeNewick(tree, [&](std::string& newick, NodeId node) {
    if (tree.isTip(node)) {
      const std::string number = std::to_string(tree.firstTip(node) + 1);
      appendNewickLabel(newick, number, mimicsDecimalComma(tree, node, number, newick));
    } else {
      appendWord(newick, tree.label(node));
    }
    if (coloured[node]) newick += concat("[&", colour, tree.isTip(node) ? ",picked=true]" : "]");
  });
  text += "END;\n";
  return text;
}

}  // namespace phylodpp
