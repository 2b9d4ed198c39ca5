#include "core/sampling/spread.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "core/base/short_calls.hpp"

namespace phylodpp {
namespace {

// A little of the plain branch length is added to every cut's weight. It orders the branches that
// are too short for the eighth power, which would underflow.
constexpr double plainShare = 1e-14;
// A clade's share is at least this for each of its tips, which bounds the range of the qualities.
constexpr double leastShare = 1e-12;

double squared(double value) { return value * value; }

// A clade with the branch above it, looking away from the centre of the tree. A random path goes
// down from there to a tip, and at each fork takes a branch in proportion to its appeal.
struct Branch {
  double tips = 0;
  // Down to the first fork, through any nodes with one child.
  double stem = 0;
  // The path's mean length.
  double depth = 0;
  // The same, with each length multiplied by the square root of the number of tips below it.
  double worth = 0;

  Branch extendedBy(double length) const {
    return {tips, stem + length, depth + length, worth + length * std::sqrt(tips)};
  }
  double appeal() const { return squared(tips * (worth + 1) / squared(depth + 1)); }

  // `missed` is the chance that the path from above takes a sibling instead. Where it seldom does,
  // a cut here gains little more than one above the siblings would: without that limit, the trunk
  // of a ladder would take every cut.
  double cutWeight(double missed, double siblingsWorth) const {
    if (stem == 0) return 0;
    const double limited = std::min(worth, 4 * siblingsWorth);
    const double gain = limited + (worth - limited) * squared(missed);
    return stem * (squared(squared(squared(gain))) * squared(missed) / depth + plainShare);
  }
};

// The tree is not rerooted. An edge is named by its lower node in the file, and only the edges on
// the way from the root to the centre are walked the other way round.
class SpreadKernel {
 public:
  SpreadKernel(const Tree& tree, const Candidates& candidates)
      : tree_(tree),
        tipCount_(candidates.eligibleCount()),
        weights_(tree.nodeCount()),
        chances_(tree.nodeCount()),
        shares_(tree.tipCount()) {
    if (tipCount_ < tree.tipCount()) {
      eligibleBefore_.resize(tree.tipCount() + 1);
      forEachIn(0, tree.tipCount(), [&](TipIndex tip) {
        eligibleBefore_[tip + 1] = eligibleBefore_[tip] + (candidates.isEligible(tip) ? 1 : 0);
      });
    }
  }

  Network network(const Candidates& candidates, TipIndex k) && {
    const double total = totalLength();
    // Where the eligible tips are all identical, any tree on which they are alike will do.
    if (total == 0) return {starTree(), std::move(shares_), candidates, 1};
    unit_ = std::max(total / tipCount_, std::numeric_limits<double>::denorm_min());
    findCentre();
    sweepInward();
    sweepOutward();
    return {tree_.withLengths(std::move(weights_)), std::move(shares_), candidates, weightOfCut(k)};
  }

 private:
  TipIndex tipsUnder(NodeId node) const {
    if (eligibleBefore_.empty()) return tree_.tipsUnder(node);
    return eligibleBefore_[tree_.firstTip(tree_.end(node))] - eligibleBefore_[tree_.firstTip(node)];
  }
  double length(NodeId edge) const { return tree_.length(edge) / unit_; }

  double totalLength() const {
    double total = 0;
    forEachIn(1, tree_.nodeCount(), [&](NodeId node) {
      const TipIndex tips = tipsUnder(node);
      total += tips > 0 && tips < tipCount_ ? tree_.length(node) : 0;
    });
    return total;
  }

  Tree starTree() {
    std::ranges::fill(shares_, 1);
    for (NodeId node = rootNode; node < tree_.nodeCount(); ++node)
      weights_[node] = tree_.isTip(node) ? 1 : 0;
    return tree_.withLengths(std::move(weights_));
  }

  // The centre is the lowest node with at least half of the tips.
  void findCentre() {
    way_ = {rootNode};
    for (NodeId child = 1; child < tree_.end(way_.back());) {
      if (2 * tipsUnder(child) >= tipCount_) {
        way_.push_back(child++);
      } else {
        child = tree_.end(child);
      }
    }
  }
  // The true centre is then on the branch above, and both halves must be treated alike.
  bool splitsEvenly() const { return 2 * tipsUnder(way_.back()) == tipCount_; }

  // The nodes that hang from the way at `depth`: those before the way goes on, and those after.
  std::array<std::pair<NodeId, NodeId>, 2> besideWay(std::int32_t depth) const {
    const NodeId node = way_[depth];
    const NodeId end = tree_.end(node);
    if (node == way_.back()) return {{{node + 1, end}, {end, end}}};
    return {{{node + 1, way_[depth + 1]}, {tree_.end(way_[depth + 1]), end}}};
  }

  // Joins the branches that wait at the fork of that depth, and gives their edges chances and
  // weights.
  Branch joinAt(std::int32_t depth) {
    auto first = waiting_.end();
    double appeal = 0;
    double worth = 0;
    for (; first != waiting_.begin() && first[-1].forkDepth == depth; --first) {
      appeal += chances_[first[-1].edge] = first[-1].branch.appeal();
      worth += first[-1].branch.worth;
    }
    // An only child's branch goes on upward, and is cut at its top.
    const bool isOnlyChild = waiting_.end() - first == 1;
    Branch joined{.stem = isOnlyChild ? first->branch.stem : 0};
    for (const auto& [branch, edge, forkDepth] : std::span(first, waiting_.end())) {
      const double chance = chances_[edge] /= appeal;
      weights_[edge] = isOnlyChild ? 0 : branch.cutWeight(1 - chance, worth - branch.worth);
      joined.tips += branch.tips;
      joined.depth += chance * branch.depth;
      joined.worth += chance * branch.worth;
    }
    waiting_.erase(first, waiting_.end());
    return joined;
  }

  Branch beyond(NodeId node) {
    return tree_.isTip(node) ? Branch{static_cast<double>(tipsUnder(node))}
                             : joinAt(tree_.depth(node));
  }

  void wait(const Branch& branch, NodeId edge, std::int32_t forkDepth) {
    if (branch.tips > 0) waiting_.push_back({branch, edge, forkDepth});
  }

  void sweepInward() {
    const auto last = static_cast<std::int32_t>(way_.size()) - 1;
    Branch above;
    for (std::int32_t depth = 0; depth <= last; ++depth) {
      if (depth < last || !splitsEvenly()) wait(above, way_[depth], depth);
      for (const auto& [first, end] : besideWay(depth)) {
        forEachBackIn(first, end, [&](NodeId node) {
          wait(beyond(node).extendedBy(length(node)), node, tree_.depth(node) - 1);
        });
      }
      if (depth < last) above = beyond(way_[depth]).extendedBy(length(way_[depth + 1]));
    }
    const Branch below = beyond(way_[last]);
    if (!splitsEvenly()) return;
    // Each half has the whole middle branch. The lower one borrows the root's unused edge.
    wait(below.extendedBy(above.stem), rootNode, 0);
    wait(above, way_[last], 0);
    joinAt(0);
  }

  // A clade's share is the chance that the path from the centre enters it. A tip's is its quality.
  // Dividing a cut's weight by it undoes the k-DPP's liking for pieces with much quality in them.
  double shareBeyond(NodeId edge, TipIndex tips, double shareBefore) {
    if (tips == 0) return weights_[edge] = 0;
    const double share = std::max(shareBefore * chances_[edge], leastShare * tips);
    ++cutsByExponent_[std::bit_cast<std::uint64_t>(weights_[edge]) >> 52];
    weights_[edge] /= share;
    return share;
  }

  void sweepOutward() {
    std::vector<double> byDepth(tree_.height() + 1);
    const auto arrive = [&](NodeId node, double share) {
      (tree_.isTip(node) ? shares_[tree_.firstTip(node)] : byDepth[tree_.depth(node)]) = share;
    };
    double share = splitsEvenly() ? shareBeyond(rootNode, tipCount_ / 2, 1) : 1;
    for (auto depth = static_cast<std::int32_t>(way_.size()) - 1; depth >= 0; --depth) {
      const NodeId onWay = way_[depth];
      arrive(onWay, share);
      for (const auto& [first, end] : besideWay(depth)) {
        forEachIn(first, end, [&](NodeId node) {
          arrive(node, shareBeyond(node, tipsUnder(node), byDepth[tree_.depth(node) - 1]));
        });
      }
      const bool isMiddle = onWay == way_.back() && splitsEvenly();
      share = shareBeyond(onWay, tipCount_ - tipsUnder(onWay), isMiddle ? 1 : share);
      if (isMiddle) weights_[onWay] += weights_[rootNode];
    }
  }

  // Within a factor of 2, the weight of the cut that ranks `rank` among all, or of the lightest.
  double weightOfCut(TipIndex rank) const {
    std::uint64_t found = 1;
    for (std::uint64_t exponent = cutsByExponent_.size() - 1; exponent > 0 && rank > 0;
         --exponent) {
      if (cutsByExponent_[exponent] > 0) found = exponent;
      rank -= cutsByExponent_[exponent];
    }
    return std::bit_cast<double>(found << 52);
  }

  const Tree& tree_;
  TipIndex tipCount_;  // the eligible ones, as everywhere here
  std::vector<TipIndex> eligibleBefore_;
  // Lengths are measured in the tree's length per tip.
  double unit_ = 1;
  std::vector<NodeId> way_;  // from the root to the centre
  struct Waiting {
    Branch branch;
    NodeId edge;
    std::int32_t forkDepth;
  };
  std::vector<Waiting> waiting_;
  RawVector<double> weights_;  // by edge
  RawVector<double> chances_;  // by edge: that the path takes it from its fork
  RawVector<double> shares_;   // by tip
  std::vector<TipIndex> cutsByExponent_ = std::vector<TipIndex>(2048);
};

}  // namespace

Network spreadNetwork(const Tree& tree, const Candidates& candidates, TipIndex k) {
  return SpreadKernel(tree, candidates).network(candidates, k);
}

}  // namespace phylodpp
