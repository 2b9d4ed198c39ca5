#include "core/selection/pd_swaps.hpp"

#include <limits>

#include "core/base/short_calls.hpp"
#include "core/selection/nearest.hpp"

namespace phylodpp {

PdSwaps::PdSwaps(const Tree& tree, PdKind kind, std::span<const TipIndex> picks)
    : tree_(tree),
      kind_(kind),
      picks_(picks),
      span_(spanOf(tree, tipNodes(tree, picks))),
      hosted_(span_.nodes.size()) {
  if (isPathAtMost()) {
    losses_.assign(picks.size(), pdOf(tree, kind, picks));
    return;
  }
  const auto k = static_cast<TipIndex>(picks.size());
  const auto size = static_cast<std::int32_t>(span_.nodes.size());
  std::vector<TipIndex> below(size);
  for (std::int32_t entry = size - 1, later = 0; entry > 0; --entry) {
    if (tree.isTip(span_.nodes[entry])) {
      below[entry] = 1;
      ++later;
    }
    const std::int32_t parent = span_.parents[entry];
    below[parent] += below[entry];
    // Without a root, the one pick outside a clade also holds the way down to that clade.
    if (kind == PdKind::unrooted && below[entry] == k - 1) {
      hosted_[parent] = {later == k ? k - 1 : 0,
                         hosted_[entry].length + tree.length(span_.nodes[entry])};
    }
  }
  for (std::int32_t entry = 1; entry < size; ++entry) {
    if (below[entry] != 1) continue;
    const NodeId node = span_.nodes[entry];
    const auto pick = static_cast<std::int32_t>(losses_.size());
    hosted_[entry] = {pick, hosted_[span_.parents[entry]].length + tree.length(node)};
    if (tree.isTip(node)) losses_.push_back(hosted_[entry].length);
  }
}

void PdSwaps::forEachEntrant(const std::function<void(const Entrant&)>& visit) const {
  if (isPathAtMost()) {
    for (std::int32_t host = 0; host < std::ssize(picks_); ++host) {
      std::vector<double> gains(tree_.tipCount());
      if (picks_.size() == 2) gains = nearestToTips(tree_, picks_.subspan(1 - host, 1)).distances;
      forEachIn(0, tree_.tipCount(), [&](TipIndex tip) {
        visit({tip, -std::numeric_limits<double>::infinity(), host, gains[tip]});
      });
    }
    return;
  }
  // For each depth on the way down: how far the picks' branches are, and at which entry.
  struct Approach {
    double distance = 0;
    std::int32_t entry = 0;
  };
  const std::int32_t top = kind_ == PdKind::rooted ? 0 : span_.commonAncestor;
  std::vector<Approach> path(tree_.height() + 1);
  path[top].entry = top;
  for (std::int32_t depth = top; depth > 0; --depth) {
    path[depth - 1] = {path[depth].distance + tree_.length(span_.nodes[depth]), top};
  }
  const std::vector<Approach> stem(path.begin(), path.begin() + top);
  std::int32_t next = 0;
  forEachIn(rootNode, tree_.nodeCount(), [&](NodeId node) {
    Approach& own = path[tree_.depth(node)];
    if (next < std::ssize(span_.nodes) && span_.nodes[next] == node) {
      own = next < top ? stem[next] : Approach{0, next};
      ++next;
      return;
    }
    own = path[tree_.depth(node) - 1];
    own.distance += tree_.length(node);
    if (!tree_.isTip(node)) return;
    const Hosted& hosted = hosted_[own.entry];
    visit({tree_.firstTip(node), own.distance, hosted.host, own.distance + hosted.length});
  });
}

}  // namespace phylodpp
