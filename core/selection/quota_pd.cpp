// Each pick is a unit of flow from its group, through its tip and up to the root. The flow is
// solved on a small pool of tips. Its prices then show which other tips could improve it; some of
// those join the pool, until there are none (docs/optimisers.md).
#include "core/selection/quota_pd.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/random.hpp"
#include "core/base/short_calls.hpp"
#include "core/selection/circulation.hpp"
#include "core/tree/span.hpp"

namespace phylodpp {
namespace {

// Whole numbers keep the flow's proof free of rounding. All branches together come to this many.
constexpr double unitsInAll = 0x1p60;
constexpr std::int64_t noValue = std::numeric_limits<std::int64_t>::min() / 2;

class QuotaFlow {
 public:
  QuotaFlow(const Tree& tree, PdKind kind, const Candidates& candidates, const Quotas& quotas,
            std::vector<TipIndex> start)
      : tree_(tree),
        kind_(kind),
        quotas_(quotas),
        k_(static_cast<TipIndex>(start.size())),
        isMovable_(tree.tipCount()),
        isPicked_(tree.tipCount()),
        pool_(std::move(start)),
        below_(tree.nodeCount()),
        lengths_(tree.nodeCount()),
        values_(tree.nodeCount()) {
    for (const TipIndex tip : pool_) isPicked_[tip] = true;
    Quotas::Tally tally(quotas, k_);
    for (const TipIndex tip : candidates.kept()) tally.add(tip);
    forEachIn(0, tree.tipCount(), [&](TipIndex tip) {
      isMovable_[tip] = candidates.isFree(tip) && tally.allowsAdding(tip);
      below_[tree.tipNode(tip)] = isMovable_[tip] || isPicked_[tip] ? 1 : 0;
    });
    measureInUnits();
  }

  std::vector<TipIndex> best() && {
    do {
      solveOnPool();
      valueNodes();
    } while (widenPool());
    std::erase_if(pool_, [&](TipIndex tip) { return !isPicked_[tip]; });
    return std::move(pool_);
  }

 private:
  // A branch that no allowed set holds is left at 0, so that it cannot make the unit coarse.
  void measureInUnits() {
    forEachBackIn(1, tree_.nodeCount(),
                  [&](NodeId node) { below_[tree_.parent(node)] += below_[node]; });
    const auto lengthOf = [&](NodeId node) {
      const bool isStem = kind_ == PdKind::unrooted && below_[node] == below_[rootNode];
      return below_[node] == 0 || isStem ? 0 : tree_.length(node);
    };
    double total = 0;
    forEachIn(1, tree_.nodeCount(), [&](NodeId node) { total += lengthOf(node); });
    if (total == 0) return;
    forEachIn(1, tree_.nodeCount(), [&](NodeId node) {
      lengths_[node] = static_cast<std::int64_t>(lengthOf(node) / total * unitsInAll);
    });
  }

  // What the `nth` pick below a branch adds. Without a root, the last takes the branch away again.
  std::int64_t gainOf(TipIndex nth, std::int64_t length) const {
    if (nth == 1) return length;
    return nth == k_ && kind_ == PdKind::unrooted ? -length : 0;
  }

  // The ways to send more flow from one node to another, or to take some back.
  void addRoom(std::int32_t from, std::int32_t to, std::int64_t gain, TipIndex size,
               TipIndex used) {
    used = std::clamp(used, 0, size);
    if (used < size) arcs_.push_back({from, to, -gain, size - used});
    if (used > 0) arcs_.push_back({to, from, gain, used});
  }

  // The network's nodes are the groups, a hub between them, and the forks of the pool's tree.
  void solveOnPool() {
    std::ranges::sort(pool_);
    const Span span = spanOf(tree_, tipNodes(tree_, pool_));
    struct Entry {
      TipIndex picks = 0;
      TipIndex children = 0;
      std::int32_t fork = 0;    // the network's node at or above it
      std::int64_t length = 0;  // up to that fork
    };
    std::vector<Entry> entries(span.nodes.size());
    groupPicks_.assign(quotas_.groupCount(), 0);
    for (auto at = std::ssize(entries) - 1; at > 0; --at) {
      const TipIndex tip = tree_.firstTip(span.nodes[at]);
      if (tree_.isTip(span.nodes[at]) && isPicked_[tip]) {
        entries[at].picks = 1;
        ++groupPicks_[quotas_.groupOf(tip)];
      }
      entries[span.parents[at]].picks += entries[at].picks;
      ++entries[span.parents[at]].children;
    }

    arcs_.clear();
    const std::int32_t hub = quotas_.groupCount();
    for (std::int32_t group = 0; group < hub; ++group) {
      addRoom(hub, group, 0, quotas_.max(group) - quotas_.min(group),
              groupPicks_[group] - quotas_.min(group));
    }
    entries[0].fork = hub + 1;
    std::int32_t nodeCount = hub + 2;
    std::vector<std::pair<TipIndex, std::size_t>> arcOfTip;
    for (std::size_t at = 1; at < entries.size(); ++at) {
      Entry& entry = entries[at];
      const std::int32_t above = entries[span.parents[at]].fork;
      const std::int64_t length = entries[span.parents[at]].length + lengths_[span.nodes[at]];
      const TipIndex tip = tree_.firstTip(span.nodes[at]);
      if (entry.children == 1) {
        entry.fork = above;
        entry.length = length;
      } else if (entry.children > 1) {
        entry.fork = nodeCount++;
        addRoom(entry.fork, above, length, 1, entry.picks);
        const TipIndex last = kind_ == PdKind::unrooted ? 1 : 0;
        addRoom(entry.fork, above, 0, k_ - 1 - last, entry.picks - 1);
        addRoom(entry.fork, above, -length, last, entry.picks - (k_ - 1));
      } else if (isMovable_[tip]) {
        arcOfTip.emplace_back(tip, arcs_.size());
        addRoom(quotas_.groupOf(tip), above, length, 1, entry.picks);
      }
    }
    prices_ = circulateCheaply(nodeCount, arcs_);
    for (const auto& [tip, arc] : arcOfTip) {
      if (arcs_[arc].flow > 0) isPicked_[tip] = !isPicked_[tip];
    }
  }

  // Extends the groups' prices to the least value that one more pick can have at each node.
  void valueNodes() {
    std::ranges::fill(below_, 0);
    std::ranges::fill(values_, noValue);
    for (const TipIndex tip : pool_) {
      if (!isPicked_[tip]) continue;
      below_[tree_.tipNode(tip)] = 1;
      if (isMovable_[tip]) values_[tree_.tipNode(tip)] = prices_[quotas_.groupOf(tip)];
    }
    forEachBackIn(1, tree_.nodeCount(), [&](NodeId node) {
      if (below_[node] == 0) return;
      const NodeId parent = tree_.parent(node);
      below_[parent] += below_[node];
      values_[parent] =
          std::max(values_[parent], values_[node] - gainOf(below_[node], lengths_[node]));
    });
    forEachIn(1, tree_.nodeCount(), [&](NodeId node) {
      if (below_[node] == k_) return;
      const std::int64_t gain = gainOf(below_[node] + 1, lengths_[node]);
      values_[node] = std::max(values_[node], values_[tree_.parent(node)] + gain);
    });
  }

  // A tip that is worth more than its group's price could improve the set. Each group sends a few.
  // Chance has a say, or all groups would send tips from the same long branch, round after round.
  bool widenPool() {
    struct Seat {
      double merit = 0;
      TipIndex tip = -1;
    };
    std::vector<std::int32_t> firstSeat{0};
    for (const TipIndex picks : groupPicks_) firstSeat.push_back(firstSeat.back() + 2 + picks);
    std::vector<Seat> seats(firstSeat.back());
    forEachIn(0, tree_.tipCount(), [&](TipIndex tip) {
      const std::int32_t group = quotas_.groupOf(tip);
      const std::int64_t excess = values_[tree_.tipNode(tip)] - prices_[group];
      if (excess <= 0 || !isMovable_[tip] || isPicked_[tip]) return;
      const double merit = static_cast<double>(excess) * random_.uniform();
      Seat& seat = seats[firstSeat[group] + random_.below(firstSeat[group + 1] - firstSeat[group])];
      if (merit > seat.merit) seat = {merit, tip};
    });
    const std::size_t before = pool_.size();
    for (const Seat& seat : seats) {
      if (seat.tip >= 0) pool_.push_back(seat.tip);
    }
    return pool_.size() > before;
  }

  const Tree& tree_;
  PdKind kind_;
  const Quotas& quotas_;
  TipIndex k_;
  std::vector<bool> isMovable_;  // not kept, and in some allowed set
  std::vector<bool> isPicked_;
  std::vector<TipIndex> pool_;
  std::vector<TipIndex> groupPicks_;
  std::vector<Arc> arcs_;
  std::vector<std::int64_t> prices_;  // by group
  // By node.
  std::vector<TipIndex> below_;
  std::vector<std::int64_t> lengths_;
  std::vector<std::int64_t> values_;
  Random random_{0};
};

}  // namespace

std::vector<TipIndex> quotaMaxPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                                 const Quotas& quotas, std::vector<TipIndex> start) {
  const bool hasNoPd = kind == PdKind::unrooted && start.size() == 1;
  if (hasNoPd || start.size() == candidates.kept().size()) return start;
  std::vector<TipIndex> best = QuotaFlow(tree, kind, candidates, quotas, start).best();
  // In whole units, rounding can make the better of two tied sets.
  return pdOf(tree, kind, best) > pdOf(tree, kind, start) * (1 + 1e-12) ? best : start;
}

}  // namespace phylodpp
