#include "core/tree/clade_labels.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/error.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

bool equal(std::string_view first, std::string_view second) { return first == second; }

bool hasPart(std::string_view label, std::string_view wanted) {
  while (!label.empty()) {
    const std::size_t end = std::min(label.find_first_of(":;"), label.size());
    const std::string_view part = label.substr(0, end);
    const bool hasRank = part.size() > 3 && part.substr(1, 2) == "__";
    if (looselyEqual(part, wanted) || (hasRank && looselyEqual(part.substr(3), wanted)))
      return true;
    label.remove_prefix(std::min(label.find_first_not_of(":; ", end), label.size()));
  }
  return false;
}

std::vector<NodeId> outermostMatches(const Tree& tree, std::string_view label) {
  std::vector<NodeId> found;
  for (const auto labelOf : {&Tree::writtenLabel, &Tree::label}) {
    for (const auto matches : {equal, looselyEqual, hasPart}) {
      for (NodeId node = rootNode; node < tree.nodeCount();) {
        const bool isMatch = matches((tree.*labelOf)(node), label);
        if (isMatch) found.push_back(node);
        node = isMatch ? tree.end(node) : node + 1;
      }
      if (!found.empty()) return found;
    }
    if (!tree.namesFromAnnotations()) break;
  }
  return found;
}

[[noreturn]] void refuseUnknown(const Tree& tree, std::string_view label) {
  std::vector<NodeId> nodes(tree.nodeCount());
  std::iota(nodes.begin(), nodes.end(), rootNode);
  std::string hint;
  for (const std::string& miss : nearMisses(tree, nodes, label)) {
    hint += concat(hint.empty() ? " Did you mean " : " or ", inQuotes(miss));
  }
  throw InputError(Fault("unknown-clade", {{"clade", label}}), "No clade is called ",
                   inQuotes(label), '.', hint, hint.empty() ? "" : "?");
}

[[noreturn]] void refuseChoice(const Tree& tree, std::string_view label,
                               std::span<const NodeId> nodes) {
  constexpr std::size_t mostShown = 5;
  std::string choices;
  for (const NodeId node : nodes.first(std::min(nodes.size(), mostShown))) {
    const std::string_view above = tree.label(tree.parent(node));
    choices +=
        concat(choices.empty() ? "" : ", ", inQuotes(concat(label, '#', std::to_string(node))),
               " (", counted(tree.tipsUnder(node), "tip"), above.empty() ? "" : " in ", above, ')');
  }
  throw InputError(Fault("ambiguous-clade", {{"clade", label}}), groupDigits(std::ssize(nodes)),
                   " clades are called ", inQuotes(label), ". Choose one: ", choices,
                   nodes.size() > mostShown ? ", ..." : ".");
}

}  // namespace

NodeId findClade(const Tree& tree, std::string_view label) {
  if (label.empty()) throw InputError(Fault("unknown-clade"), "A clade's label cannot be empty.");
  const std::vector<NodeId> found = outermostMatches(tree, label);
  if (found.size() == 1) return found[0];
  if (found.size() > 1) refuseChoice(tree, label, found);
  if (const std::size_t mark = label.rfind('#'); mark != std::string_view::npos) {
    const std::vector<NodeId> namesakes = outermostMatches(tree, label.substr(0, mark));
    const NodeId node = wholeNumber(label.substr(mark + 1)).value_or(noNode);
    if (std::ranges::binary_search(namesakes, node)) return node;
  }
  refuseUnknown(tree, label);
}

}  // namespace phylodpp
