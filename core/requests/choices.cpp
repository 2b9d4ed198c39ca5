#include "core/requests/choices.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/requests/phrases.hpp"
#include "core/table/name_matching.hpp"
#include "core/tree/clade_labels.hpp"
#include "core/tree/place.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp {
namespace {

bool hasOwnName(const Tree& tree, NodeId node) {
  const std::string_view label = tree.label(node);
  if (!isCladeName(label)) return false;
  for (NodeId other = 0; other < tree.nodeCount(); ++other) {
    if (other != node && tree.label(other) == label) return false;
  }
  return true;
}

}  // namespace

NodeId nodeOf(const TreeFile& file, const CladeName& clade) {
  if (!clade.node) {
    const std::optional<TipIndex> tip = file.names.findNumbered(file.tree, clade.label);
    return tip ? file.tree.tipNode(*tip) : findClade(file.tree, clade.label);
  }
  const double number = *clade.node;
  if (number >= 0 && number < file.tree.nodeCount() && number == static_cast<NodeId>(number))
    return static_cast<NodeId>(number);
  throw InputError(Fault("unknown-clade", {{"node", number}}), "There is no node ", number,
                   " in this tree.");
}

std::string describeClade(const TreeFile& file, NodeId node) {
  const Tree& tree = file.tree;
  const auto quoted = [&](TipIndex tip) { return concat('"', file.names.of(tree, tip), '"'); };
  const TipIndex first = tree.firstTip(node);
  if (tree.tipsUnder(node) == 1) return concat("the tip ", quoted(first));
  if (hasOwnName(tree, node)) return concat("the clade ", inQuotes(tree.label(node)));
  return concat("the smallest clade that holds ", quoted(first), " and ",
                quoted(first + tree.tipsUnder(node) - 1));
}

Chosen choose(const TreeFile& file, const TipTable& table, const std::optional<TipChoice>& choice) {
  Chosen chosen;
  if (!choice) return chosen;
  const Tree& tree = file.tree;
  chosen.tips.resize(tree.tipCount());
  const auto mark = [&](TipIndex tip, Named how) {
    chosen.tips[tip] = std::max(chosen.tips[tip], how);
  };

  if (!choice->names.empty()) {
    const MatchedNames matched = matchNames(table.nameIndex(), choice->names);
    for (const TipIndex tip : matched.tips) mark(tip, Named::byName);
    append(chosen.notices, matched.notices);
    if (!matched.tips.empty())
      chosen.parts.push_back(concat(counted(std::ssize(matched.tips), "tip"), " listed by name"));
    if (!matched.unmatched.empty())
      chosen.misses.push_back(
          concat("no tip is called ", describeUnmatched(tree, matched.unmatched), "."));
  }
  if (!choice->pattern.empty()) {
    checkTips(tree, choice->patternTips);
    for (const TipIndex tip : choice->patternTips) mark(tip, Named::byPattern);
    const std::string pattern = concat("the pattern \"", choice->pattern, "\"");
    if (choice->patternTips.empty())
      chosen.misses.push_back(concat("no tip's name matches ", pattern, "."));
    else
      chosen.parts.push_back(concat("tips whose names match ", pattern));
  }
  for (const Condition& condition : choice->where) {
    const Tested tested = test(table.column(condition.column), condition);
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      if (tested.passes[tip] != 0) mark(tip, Named::inGroup);
    }
    append(chosen.misses, tested.misses);
    if (std::ranges::find(tested.passes, 1) != tested.passes.end())
      chosen.parts.push_back(concat("tips whose ", describe(condition)));
    else if (tested.misses.empty())
      chosen.misses.push_back(concat("there is no tip whose ", describe(condition), "."));
  }
  for (const CladeName& clade : choice->clades) {
    const NodeId node = nodeOf(file, clade);
    for (TipIndex tip = tree.firstTip(node); tip < tree.firstTip(tree.end(node)); ++tip)
      mark(tip, Named::inGroup);
    chosen.parts.push_back(describeClade(file, node));
  }
  return chosen;
}

}  // namespace phylodpp
