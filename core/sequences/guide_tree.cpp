#include "core/sequences/guide_tree.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/error.hpp"
#include "core/sequences/backbones.hpp"
#include "core/sequences/tip_lengths.hpp"
#include "core/tree/tree_builder.hpp"

namespace phylodpp {
namespace {

std::string_view asText(Letters letters) {
  return {reinterpret_cast<const char*>(letters.data()), letters.size()};
}

// Hangs the tree from a new node, halfway between the two leaves that are farthest apart.
void rootAtMidpoint(JoinedTree& tree, std::int32_t leaves) {
  if (leaves == 1) {
    tree.parents[0] = tree.addNode();
    return;
  }
  std::vector<double> depths = tree.depths();
  const auto deepestLeafBut = [&](std::int32_t top) {
    depths[top] = -1;
    const auto deepest = std::max_element(depths.begin(), depths.begin() + leaves);
    depths[top] = 0;
    return static_cast<std::int32_t>(deepest - depths.begin());
  };
  const std::int32_t oneEnd = deepestLeafBut(0);
  tree.hangFrom(oneEnd);
  depths = tree.depths();
  std::int32_t node = deepestLeafBut(oneEnd);
  const double half = depths[node] / 2;
  while (depths[tree.parents[node]] > half) node = tree.parents[node];
  const auto below = std::min(tree.lengths[node], static_cast<float>(depths[node] - half));
  const std::int32_t root = tree.addNode(tree.parents[node], tree.lengths[node] - below);
  tree.parents[node] = root;
  tree.lengths[node] = below;
  tree.hangFrom(root);
}

// Beyond this the digits are rounding noise, which would lengthen the file and break ties.
double tidy(float length) { return std::round(length * 1e7) / 1e7; }

}  // namespace

GuideTree guideTree(const Sequences& sequences, const SequenceDistances& distances,
                    const Progress& progress) {
  std::vector<RecordIndex> sorted;
  for (RecordIndex record = 0; record < sequences.count(); ++record) {
    if (sequences.knownLetters(record) > 0) sorted.push_back(record);
  }
  if (sorted.empty()) {
    throw InputError(Fault("bad-sequences"),
                     "No sequence has a letter other than gaps and unknowns.");
  }
  const auto textOf = [&](RecordIndex record) { return asText(sequences.letters(record)); };
  std::ranges::stable_sort(sorted, {}, textOf);
  std::vector<RecordIndex> distinct;
  std::vector<std::size_t> firstCopies;
  for (std::size_t at = 0; at < sorted.size(); ++at) {
    if (at > 0 && textOf(sorted[at]) == textOf(sorted[at - 1])) continue;
    distinct.push_back(sorted[at]);
    firstCopies.push_back(at);
  }
  firstCopies.push_back(sorted.size());

  const auto leaves = static_cast<std::int32_t>(distinct.size());
  JoinedTree joined = joinByBackbones(distances, distinct, progress);
  rootAtMidpoint(joined, leaves);
  fitTipLengths(joined, distances, distinct);

  TreeBuilder builder;
  std::vector<RecordIndex> recordOfTip;
  std::vector<std::int32_t> open;
  for (const std::int32_t node : joined.preorder()) {
    for (; !open.empty() && open.back() != joined.parents[node]; open.pop_back()) builder.close();
    builder.open();
    if (!open.empty()) builder.setLength(tidy(joined.lengths[node]));
    open.push_back(node);
    if (node >= leaves) continue;
    const auto copies = std::span(sorted).first(firstCopies[node + 1]).subspan(firstCopies[node]);
    recordOfTip.insert(recordOfTip.end(), copies.begin(), copies.end());
    for (std::size_t copy = 0; copies.size() > 1 && copy < copies.size(); ++copy) {
      builder.open();
      builder.setLength(0);
      builder.close();
    }
  }
  return {std::move(builder).finish(), std::move(recordOfTip), leaves};
}

}  // namespace phylodpp
