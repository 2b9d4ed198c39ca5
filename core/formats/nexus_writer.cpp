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

// Other programs have no way to read a quotation mark there, or brackets that do not pair.
bool annotationCanHold(std::string_view value) {
  return value.find_first_of("\"[]") == std::string_view::npos && !value.ends_with(' ');
}

bool isPlainNumber(std::string_view label) {
  return std::ranges::any_of(label, isDigit) && std::ranges::count(label, '.') <= 1 &&
         label.find_first_not_of("0123456789.") == std::string_view::npos;
}

// Java's numbers include "1e-3" and, as in Nextstrain's clades, "20D" and "20F".
bool figTreeTakesForValue(std::string_view label) {
  if (label.empty()) return false;
  std::string lower(label);
  for (char& byte : lower) byte = lowerCase(byte);
  const auto holdsOnly = [&](std::string_view marks) {
    return lower.find_first_not_of(marks) == std::string::npos;
  };
  return (holdsOnly("0123456789.+-edf") && std::ranges::any_of(lower, isDigit)) ||
         (lower[0] == '{' && annotationCanHold(label)) ||
         (lower[0] == '#' && holdsOnly("#-0123456789abcdef")) || lower == "true" ||
         lower == "false" || lower == "nan" || lower == "infinity";
}

// FigTree 1.4.4 crashes on bare labels of which it reads some as numbers and some as text.
bool mixesNumbersAndText(const Tree& tree) {
  for (NodeId node = rootNode; node < tree.nodeCount(); ++node) {
    const std::string_view label = labelToWrite(tree, node);
    if (!tree.isTip(node) && !label.empty() && !isPlainNumber(label)) return true;
  }
  return false;
}

std::string annotation(std::string_view key, std::string_view value) {
  if (!annotationCanHold(value)) return "";
  return concat(',', key, "=\"", value, '"');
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
  const bool isMixed = mixesNumbersAndText(tree);
  text += writeNewick(tree, [&](std::string& newick, NodeId node) {
    const std::string_view label = labelToWrite(tree, node);
    std::string fields;
    if (tree.isTip(node)) {
      const std::string number = std::to_string(tree.firstTip(node) + 1);
      appendNewickLabel(newick, number, mimicsDecimalComma(tree, node, number, newick));
    } else if (isMixed && figTreeTakesForValue(label)) {
      fields = annotation("label", label);
    } else {
      appendWord(newick, label);
    }
    if (tree.label(node) != label) fields += annotation("!name", tree.label(node));
    if (coloured[node]) fields += concat(',', colour, tree.isTip(node) ? ",picked=true" : "");
    if (!fields.empty()) newick += concat("[&", std::string_view(fields).substr(1), ']');
  });
  text += "END;\n";
  return text;
}

}  // namespace phylodpp
