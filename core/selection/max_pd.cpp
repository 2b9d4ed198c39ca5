#include "core/selection/max_pd.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/base/lazy_greedy.hpp"
#include "core/base/short_calls.hpp"
#include "core/selection/scores.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// A path that ends at a tip. Kept tips count as infinitely far, so they win every contest.
struct Path {
  double length = -infinity;
  TipIndex tip = -1;

  bool beats(const Path& other) const {
    return length > other.length || (length == other.length && tip < other.tip);
  }
};

// Cuts the tree into paths: at each fork the longest goes on and the others end. The greedy order
// takes these paths longest first, and for PD the greedy order is optimal (Steel 2005).
class LongestPaths {
 public:
  explicit LongestPaths(TipIndex k) : k_(k) {}

  void merge(Path& longest, Path other) {
    if (other.beats(longest)) std::swap(longest, other);
    if (other.tip >= 0) finish(other);
  }

  void finish(const Path& path) {
    if (!path.beats(threshold_)) return;
    best_.push_back(path);
    if (std::ssize(best_) < 2 * k_ + 1024) return;
    std::ranges::nth_element(best_, best_.begin() + k_, &Path::beats);
    threshold_ = best_[k_];
    best_.resize(k_);
  }

  std::vector<TipIndex> tips() {
    std::ranges::sort(best_, &Path::beats);
    std::vector<TipIndex> tips(k_);
    for (TipIndex rank = 0; rank < k_; ++rank) tips[rank] = best_[rank].tip;
    return tips;
  }

 private:
  TipIndex k_;
  Path threshold_;
  std::vector<Path> best_;
};

// The tip farthest from any point is an end of a longest path, which some best set holds.
NodeId farthestEligible(const Tree& tree, const Candidates& candidates) {
  std::vector<double> levels(tree.height() + 2);
  Path farthest;
  forEachIn(rootNode, tree.nodeCount(), [&](NodeId node) {
    const std::int32_t depth = tree.depth(node);
    const Path path{levels[depth + 1] = levels[depth] + tree.length(node), tree.firstTip(node)};
    if (path.length > farthest.length && tree.isTip(node) && candidates.isEligible(path.tip)) {
      farthest = path;
    }
  });
  return tree.tipNode(farthest.tip);
}

}  // namespace

double pdOf(const Tree& tree, PdKind kind, std::span<const TipIndex> tips) {
  const auto nodes = std::ranges::is_sorted(tips) ? tipNodes(tree, tips) : tipSet(tree, tips);
  const Diversity diversity = diversityOf(tree, spanOf(tree, nodes));
  return kind == PdKind::rooted ? diversity.rootedPd : diversity.pd;
}

std::vector<TipIndex> maxPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                            std::span<const TipIndex> kept, TipIndex k) {
  // Paths run toward the anchor: the root, or a tip that is sure to be picked.
  NodeId anchor = rootNode;
  if (kind == PdKind::unrooted) {
    anchor = kept.empty() ? farthestEligible(tree, candidates) : tree.tipNode(kept[0]);
  }
  std::vector<bool> isKept(tree.tipCount());
  for (const TipIndex tip : kept) isKept[tip] = true;

  LongestPaths paths(k);
  std::vector<Path> waiting(tree.height() + 2);
  std::vector<std::pair<NodeId, Path>> spine(tree.depth(anchor) + 1);
  forEachBackIn(rootNode, tree.nodeCount(), [&](NodeId node) {
    const std::int32_t depth = tree.depth(node);
    Path path = std::exchange(waiting[depth + 1], {});
    if (const TipIndex tip = tree.firstTip(node); tree.isTip(node) && candidates.isEligible(tip)) {
      path = {isKept[tip] || node == anchor ? infinity : 0, tip};
    }
    if (tree.contains(node, anchor)) {
      spine[depth] = {node, path};
    } else if (path.tip >= 0) {
      paths.merge(waiting[depth], {path.length + tree.length(node), path.tip});
    }
  });
  Path longest;
  for (const auto& [node, path] : spine) {
    longest.length += tree.length(node);
    paths.merge(longest, path);
  }
  paths.finish(longest);
  return paths.tips();
}

GrowingPd::GrowingPd(const Tree& tree, PdKind kind)
    : tree_(tree),
      levels_(tree.nodeCount()),
      jumps_(tree.nodeCount()),
      onPath_(tree.nodeCount()),
      top_(kind == PdKind::rooted ? rootNode : noNode) {
  forEachIn(1, tree.nodeCount(), [&](NodeId node) {
    const NodeId parent = tree.parent(node);
    const NodeId jump = jumps_[parent];
    levels_[node] = levels_[parent] + tree.length(node);
    const bool areEqual =
        tree.depth(parent) - tree.depth(jump) == tree.depth(jump) - tree.depth(jumps_[jump]);
    jumps_[node] = areEqual ? jumps_[jump] : parent;
  });
  onPath_[rootNode] = true;
}

NodeId GrowingPd::cladeOffPath(NodeId node) const {
  if (onPath_[node]) return node;
  while (!onPath_[tree_.parent(node)]) {
    node = onPath_[jumps_[node]] ? tree_.parent(node) : jumps_[node];
  }
  return node;
}

double GrowingPd::gain(TipIndex tip) const {
  const NodeId node = tree_.tipNode(tip);
  return gainFrom(junctionOf(cladeOffPath(node)), node);
}

void GrowingPd::add(TipIndex tip) {
  NodeId node = tree_.tipNode(tip);
  top_ = top_ == noNode ? node : std::min(top_, junctionOf(cladeOffPath(node)));
  for (; !onPath_[node]; node = tree_.parent(node)) onPath_[node] = true;
}

std::vector<TipIndex> greedyPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                               const Quotas& quotas, TipIndex k) {
  GrowingPd pd(tree, kind);
  Quotas::Tally tally(quotas, k);
  std::vector<bool> taken(tree.tipCount());
  std::vector<TipIndex> tips;
  const auto take = [&](TipIndex tip) {
    pd.add(tip);
    tally.add(tip);
    taken[tip] = true;
    tips.push_back(tip);
  };
  const auto bestAmong = [&](const GrowingPd& gains, TipIndex first, TipIndex end) {
    Path best;
    gains.forEachGain(first, end, [&](TipIndex tip, double gain) {
      if (gain > best.length && candidates.isFree(tip) && !taken[tip] && tally.allowsAdding(tip)) {
        best = {gain, tip};
      }
    });
    return best;
  };
  std::ranges::for_each(candidates.kept(), take);
  if (tips.empty() && kind == PdKind::unrooted) {
    take(bestAmong(GrowingPd(tree, PdKind::rooted), 0, tree.tipCount()).tip);
  }
  // Neighbours lose their gain together. Blocks of them take a fifth of the time of single tips.
  constexpr TipIndex blockSize = 64;
  std::vector<TipIndex> bestOfBlock((tree.tipCount() + blockSize - 1) / blockSize);
  lazyGreedy(
      std::ssize(bestOfBlock), k - std::ssize(tips),
      [&](std::int32_t block) {
        const TipIndex first = block * blockSize;
        const Path best = bestAmong(pd, first, std::min(first + blockSize, tree.tipCount()));
        bestOfBlock[block] = best.tip;
        return best.length;
      },
      [&](std::int32_t block) { return bestOfBlock[block] >= 0; },
      [&](std::int32_t block) { take(bestOfBlock[block]); }, Taken::repeatedly);
  return tips;
}

}  // namespace phylodpp
