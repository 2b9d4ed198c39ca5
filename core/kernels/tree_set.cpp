#include "core/kernels/tree_set.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/numbers.hpp"
#include "core/base/random.hpp"
#include "core/formats/tree_file.hpp"
#include "core/kernels/kernel.hpp"

namespace phylodpp {

void TreeSet::add(Tree tree, std::int32_t number) {
  const bool isFirst = members_.empty();
  const auto refuse = [&](std::string_view fault, std::string_view name) {
    return InputError("Tree ", number, fault, inQuotes(name),
                      ". To be compared, trees must have the same tips, each named once.");
  };
  std::vector<std::int32_t> taxa(tree.tipCount());
  std::vector<bool> shown(isFirst ? tree.tipCount() : taxonCount());
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    const std::string_view name = tree.tipName(tip);
    if (isFirst) taxonOf_.emplace(name, tip);
    const auto found = taxonOf_.find(name);
    if (found == taxonOf_.end()) throw refuse(" has an extra tip, ", name);
    if (shown[found->second]) throw refuse(" has two tips called ", name);
    shown[taxa[tip] = found->second] = true;
  }
  for (const auto& [name, taxon] : taxonOf_) {
    if (!shown[taxon]) throw refuse(" lacks the tip ", name);
  }
  members_.push_back({.tree = std::move(tree), .number = number, .taxa = std::move(taxa)});
}

TreeSet readTreeSet(const std::string& text, double burnin, std::int64_t every) {
  // Counting first spares holding trees that are then dropped, or too many to compare.
  const auto [total, ending] = forEachTree(text, [](Tree&& /*tree*/) {});
  const std::int64_t dropped =
      burnin > 0 && burnin < 1 ? static_cast<std::int64_t>(burnin * total + 1e-9)
                               : wholeNumber(burnin, "A burn-in that is not a share below 1", 0);
  const std::int64_t kept = std::max<std::int64_t>(0, total - dropped + every - 1) / every;
  if (kept < 2) {
    throw InputError("Comparing trees needs at least 2. The file holds ", total,
                     kept < total ? concat(", of which burn-in and thinning leave ", kept) : "",
                     ".");
  }
  if (kept > matrixLimit) {
    throw InputError("At most ", matrixLimit, " trees can be compared, and there are ", kept,
                     ". Thin them to one in every ", (total - dropped - 1) / matrixLimit + 1, ".");
  }
  TreeSet trees;
  if (ending) trees.notices.push_back(*ending);
  std::int32_t number = 0;
  std::int32_t withNegative = 0;
  forEachTree(text, [&](Tree&& tree) {
    ++number;
    if (number <= dropped || (number - dropped - 1) % every != 0) return;
    withNegative += tree.lengthSummary().negative > 0 ? 1 : 0;
    trees.add(std::move(tree), number);
  });
  if (kept < total) {
    trees.notices.push_back(
        concat("Burn-in and thinning leave ", kept, " of the ", total, " trees."));
  }
  if (withNegative > 0) {
    trees.notices.push_back(concat(counted(withNegative, "tree has", "trees have"),
                                   " negative branch lengths, which count as 0."));
  }
  return trees;
}

std::vector<Split> splitsOf(const TreeSet::Member& member) {
  const Tree& tree = member.tree;
  std::vector<SplitKey> before(tree.tipCount() + 1);
  NodeId firstTaxon = noNode;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    Random words(0, member.taxa[tip]);
    before[tip + 1] = {before[tip].first + words.bits(), before[tip].second + words.bits()};
    if (member.taxa[tip] == 0) firstTaxon = tree.tipNode(tip);
  }
  const auto minus = [](const SplitKey& whole, const SplitKey& part) {
    return SplitKey(whole.first - part.first, whole.second - part.second);
  };
  std::vector<Split> edges;
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    const TipIndex under = tree.tipsUnder(node);
    if (under == tree.tipCount()) continue;
    const SplitKey key = minus(before[tree.firstTip(tree.end(node))], before[tree.firstTip(node)]);
    edges.push_back({.key = tree.contains(node, firstTaxon) ? minus(before.back(), key) : key,
                     .node = node,
                     .length = tree.length(node),
                     .trivial = under == 1 || under == tree.tipCount() - 1});
  }
  std::ranges::sort(edges, {}, [](const Split& edge) { return std::pair(edge.key, edge.node); });
  std::vector<Split> splits;
  for (const Split& edge : edges) {
    if (splits.empty() || splits.back().key != edge.key) {
      splits.push_back(edge);
    } else {
      splits.back().length += edge.length;
    }
  }
  return splits;
}

}  // namespace phylodpp
