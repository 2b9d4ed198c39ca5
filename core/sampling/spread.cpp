#include "core/sampling/spread.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/short_calls.hpp"

namespace phylodpp {
namespace {

// A little of the plain branch length is added to every cut's weight. It orders the branches that
// are too short for the eighth power, which would underflow.
constexpr double plainShare = 1e-14;
// Lower limits on a clade's share for each of its tips, and on what a branch leaves to its
// siblings.
constexpr double leastShare = 1e-12;
constexpr double leastLeft = 1e-9;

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
  double cutWeight() const {
    if (stem == 0) return 0;
    return stem * (std::sqrt(tips) * squared(squared(squared(worth))) / depth + plainShare);
  }
};

// Sums over the branches that meet at a node. Depth and worth are multiplied by appeal.
struct Fork {
  Branch sums;
  double appeal = 0;
  std::int32_t branches = 0;
  NodeId lastEdge = noNode;
};

// The tree is not rerooted. An edge is named by its lower node in the file, and only the edges on
// the way from the root to the centre are walked the other way round.
class SpreadKernel {
 public:
  SpreadKernel(const Tree& tree, const Candidates& candidates)
      : tree_(tree),
        tipCount_(candidates.eligibleCount()),
        weights_(tree.nodeCount()),
        appeals_(tree.nodeCount()),
        forkAppeals_(tree.nodeCount() - tree.tipCount()),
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
    unit_ = std::max(total / tipCount_ * 2, std::numeric_limits<double>::denorm_min());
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

  // What lies beyond `node`, once all its branches have joined `fork`.
  Branch close(NodeId node, Fork& fork) {
    if (tree_.isTip(node)) return {static_cast<double>(tipsUnder(node))};
    const auto [sums, appeal, branches, lastEdge] = std::exchange(fork, {});
    forkAppeals_[tree_.innerIndex(node)] = appeal;
    if (branches == 0) return {};
    // An only child's branch goes on upward, and is cut at its top.
    if (branches == 1) weights_[lastEdge] = 0;
    return {sums.tips, branches == 1 ? sums.stem : 0, sums.depth / appeal, sums.worth / appeal};
  }

  void join(const Branch& branch, NodeId edge, Fork& fork) {
    if (branch.tips == 0) {
      weights_[edge] = appeals_[edge] = 0;
      return;
    }
    const double appeal = appeals_[edge] = branch.appeal();
    weights_[edge] = branch.cutWeight();
    fork.sums.tips += branch.tips;
    fork.sums.stem += branch.stem;
    fork.sums.depth += appeal * branch.depth;
    fork.sums.worth += appeal * branch.worth;
    fork.appeal += appeal;
    ++fork.branches;
    fork.lastEdge = edge;
  }

  void sweepInward() {
    std::vector<Fork> forks(tree_.height() + 1);  // by depth
    for (std::int32_t depth = 0; depth < std::ssize(way_); ++depth) {
      for (const auto& [first, end] : besideWay(depth)) {
        forEachBackIn(first, end, [&](NodeId node) {
          Fork* const fork = &forks[tree_.depth(node)];
          join(close(node, *fork).extendedBy(length(node)), node, fork[-1]);
        });
      }
      const Branch beyond = close(way_[depth], forks[depth]);
      if (way_[depth] == way_.back()) {
        halves_[1] = beyond.extendedBy(halves_[0].stem);
        break;
      }
      const NodeId edge = way_[depth + 1];
      halves_[0] = beyond.extendedBy(length(edge));
      if (edge != way_.back() || !splitsEvenly()) join(halves_[0], edge, forks[depth + 1]);
    }
  }

  // The chance that the path from the centre reaches a node, and the appeal of its branches.
  struct Arrival {
    double share = 0;
    double appeal = 0;
  };

  Arrival arriveAt(NodeId node, double share) {
    if (!tree_.isTip(node)) return {share, forkAppeals_[tree_.innerIndex(node)]};
    shares_[tree_.firstTip(node)] = share;
    return {};
  }

  // Settles the edge's weight, and returns the share of the clade beyond it. A branch that the path
  // takes anyway needs no cut. Dividing by the share undoes the k-DPP's liking for a piece with
  // much quality in it.
  double cross(const Arrival& from, NodeId edge, TipIndex tips) {
    if (tips == 0) return 0;
    const double chance = appeals_[edge] / from.appeal;
    const double share = std::max(from.share * chance, leastShare * tips);
    const double left = std::max(1 - chance, leastLeft);
    const double weight = weights_[edge] * left * left * left;
    ++cutsByExponent_[std::bit_cast<std::uint64_t>(weight) >> 52];
    weights_[edge] = weight / share;
    return share;
  }

  // Returns the shares of the halves toward the root and away from it.
  std::array<double, 2> crossMiddle() {
    const NodeId edge = way_.back();
    const Arrival middle{1, halves_[0].appeal() + halves_[1].appeal()};
    std::array<double, 2> shares{};
    double weight = 0;
    for (const int half : {0, 1}) {
      appeals_[edge] = halves_[half].appeal();
      weights_[edge] = halves_[half].cutWeight();
      shares[half] = cross(middle, edge, tipCount_ / 2);
      weight += weights_[edge];
    }
    weights_[edge] = weight;
    return shares;
  }

  void sweepOutward() {
    std::vector<Arrival> arrivals(tree_.height() + 1);  // by depth
    const bool even = splitsEvenly();
    const std::array<double, 2> middle = even ? crossMiddle() : std::array{1.0, 1.0};
    double share = middle[1];
    for (auto depth = static_cast<std::int32_t>(way_.size()) - 1; depth >= 0; --depth) {
      const NodeId onWay = way_[depth];
      arrivals[depth] = arriveAt(onWay, share);
      for (const auto& [first, end] : besideWay(depth)) {
        forEachIn(first, end, [&](NodeId node) {
          Arrival* const arrival = &arrivals[tree_.depth(node)];
          *arrival = arriveAt(node, cross(arrival[-1], node, tipsUnder(node)));
        });
      }
      const bool isMiddle = even && onWay == way_.back();
      share = isMiddle ? middle[0] : cross(arrivals[depth], onWay, tipCount_ - tipsUnder(onWay));
    }
    weights_[rootNode] = 0;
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
  // Lengths are measured in twice the tree's length per tip.
  double unit_ = 1;
  std::vector<NodeId> way_;  // from the root to the centre
  // The two sides of the branch above the centre, each with the whole of that branch.
  std::array<Branch, 2> halves_;
  RawVector<double> weights_;      // by edge
  RawVector<double> appeals_;      // by edge
  RawVector<double> forkAppeals_;  // by inner node
  RawVector<double> shares_;       // by tip
  std::vector<TipIndex> cutsByExponent_ = std::vector<TipIndex>(2048);
};

}  // namespace

Network spreadNetwork(const Tree& tree, const Candidates& candidates, TipIndex k) {
  return SpreadKernel(tree, candidates).network(candidates, k);
}

}  // namespace phylodpp
