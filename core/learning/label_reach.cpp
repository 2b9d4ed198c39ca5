#include "core/learning/label_reach.hpp"

#include <algorithm>
#include <limits>

namespace phylodpp {
namespace {

constexpr std::int32_t leastBlocks = 5;
constexpr double unreached = std::numeric_limits<double>::infinity();

}  // namespace

std::vector<std::int32_t> cladeBlocks(const Tree& tree, std::span<const std::int32_t> labels) {
  std::vector<std::int32_t> labelledBefore(tree.tipCount() + 1);
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    labelledBefore[tip + 1] = labelledBefore[tip] + (labels[tip] >= 0 ? 1 : 0);
  }
  const std::int32_t room = (labelledBefore.back() + leastBlocks - 1) / leastBlocks;
  std::vector<std::int32_t> blocks(tree.tipCount());
  std::int32_t block = 0;
  std::int32_t filled = 0;
  // Takes the largest clades that fit a block, from left to right.
  for (NodeId node = rootNode; node < tree.nodeCount();) {
    const TipIndex first = tree.firstTip(node);
    const std::int32_t labelled =
        labelledBefore[first + tree.tipsUnder(node)] - labelledBefore[first];
    if (labelled > room) {
      ++node;
      continue;
    }
    if (filled + labelled > room) {
      ++block;
      filled = 0;
    }
    filled += labelled;
    std::fill_n(blocks.begin() + first, tree.tipsUnder(node), block);
    node = tree.end(node);
  }
  return blocks;
}

std::vector<double> pathsToOtherLabels(const Tree& tree, std::span<const std::int32_t> labels) {
  // From each node down to a label, by its best child and by its second best.
  std::vector<double> best(tree.nodeCount(), unreached);
  std::vector<double> second(tree.nodeCount(), unreached);
  for (NodeId node = tree.nodeCount() - 1; node > rootNode; --node) {
    if (tree.isTip(node) && labels[tree.firstTip(node)] >= 0) best[node] = 0;
    const NodeId parent = tree.parent(node);
    const double path = best[node] + tree.length(node);
    second[parent] = std::min(second[parent], std::max(path, best[parent]));
    best[parent] = std::min(best[parent], path);
  }
  std::vector<double> outside(tree.nodeCount(), unreached);
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    const NodeId parent = tree.parent(node);
    const bool isBestChild = best[node] + tree.length(node) == best[parent];
    outside[node] =
        tree.length(node) + std::min(outside[parent], isBestChild ? second[parent] : best[parent]);
  }
  std::vector<double> paths;
  for (const NodeId tip : tree.tips()) paths.push_back(outside[tip]);
  return paths;
}

std::vector<TipIndex> farFromLabels(const Tree& tree, std::span<const std::int32_t> labels) {
  const std::vector<double> paths = pathsToOtherLabels(tree, labels);
  std::vector<double> tested;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    if (labels[tip] >= 0) tested.push_back(paths[tip]);
  }
  if (tested.empty()) return {};
  std::ranges::sort(tested);
  // In a dated tree, paths that should be equal differ by the rounding of its lengths.
  const double reach = tested[tested.size() - 1 - tested.size() / 20] * (1 + 1e-4);
  std::vector<TipIndex> far;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    if (labels[tip] < 0 && paths[tip] > reach) far.push_back(tip);
  }
  return far;
}

}  // namespace phylodpp
