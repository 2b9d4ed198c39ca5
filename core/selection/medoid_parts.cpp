#include "core/selection/medoid_parts.hpp"

#include <algorithm>

#include "core/base/short_calls.hpp"
#include "core/selection/nearest.hpp"

namespace phylodpp {
namespace {

// Takes the nodes from last to first. Parts wait on a stack until their siblings are in.
class Cutter {
 public:
  Cutter(const Tree& tree, const Candidates& candidates, const TipCost& cost, double saving)
      : tree_(tree),
        candidates_(candidates),
        cost_(cost),
        saving_(saving),
        nearest_(nearestToNodes(tree, candidates.eligibleTips()).distances) {
    cut_.parts.reserve(2 * static_cast<std::size_t>(tree.tipCount()));
    cut_.twigs.reserve(tree.tipCount());
    cut_.offers.reserve(tree.tipCount());
  }

  void add(NodeId node) {
    if (tree_.isTip(node)) addTip(node);
    while (lastTwoAreSiblings()) joinLastTwo();
    Waiting& last = waiting_.back();
    if (node != rootNode) last.offset += tree_.length(node);
    last.parent = tree_.parent(node);
    last.children = 1;
    // Joining equals keeps a large polytomy's joins balanced.
    while (lastTwoAreSiblings() && waiting_.end()[-2].children == waiting_.back().children) {
      joinLastTwo();
    }
  }

  MedoidParts finish() && {
    cut_.stem = waiting_.back().offset;
    return std::move(cut_);
  }

 private:
  struct Waiting {
    std::int32_t part;
    NodeId parent;
    TipIndex children;
    double offset = 0;  // from the parent down to the part
    double height = 0;
  };

  std::int32_t lastPart() const { return static_cast<std::int32_t>(cut_.parts.size() - 1); }

  bool lastTwoAreSiblings() const {
    return waiting_.size() > 1 && waiting_.end()[-2].parent == waiting_.back().parent;
  }

  void addTip(NodeId node) {
    const TipIndex tip = tree_.firstTip(node);
    const bool isEligible = candidates_.isEligible(tip);
    cut_.parts.push_back(
        {.twig = static_cast<std::int32_t>(cut_.twigs.size()), .nearest = nearest_[node]});
    cut_.twigs.push_back({cost_.weight(tip), 0, static_cast<std::uint32_t>(cut_.offers.size()),
                          isEligible, candidates_.isKept(tip)});
    if (isEligible) {
      cut_.offers.push_back({0, -cost_.favour().of(tip), static_cast<std::uint32_t>(tip), 0, 0});
    }
    waiting_.push_back({lastPart(), node, 1});
  }

  void joinLastTwo() {
    const Waiting left = waiting_.back();
    const Waiting right = waiting_.end()[-2];
    const double height = std::max(left.offset + left.height, right.offset + right.height);
    const bool areTwigs = cut_.parts[left.part].isTwig() && cut_.parts[right.part].isTwig();
    if (!areTwigs || !mergeLastTwigs(left.offset, right.offset, height)) {
      cut_.parts.push_back(
          {.sides = {left.part, right.part}, .offsets = {left.offset, right.offset}});
    }
    cut_.parts.back().nearest = nearest_[left.parent];
    waiting_.pop_back();
    waiting_.back() = {lastPart(), left.parent, left.children + right.children, 0, height};
  }

  // With any one pick inside, a tip is no further from it than its own depth plus the height.
  // A second pick adds at most the height to the PD, or twice that to a first and only pick's.
  bool mergeLastTwigs(double leftOffset, double rightOffset, double height) {
    const Twig left = cut_.twigs.back();
    Twig& right = cut_.twigs.end()[-2];
    const double weight = left.weight + right.weight;
    const double leftCost = left.depthCost + left.weight * leftOffset;
    const double rightCost = right.depthCost + right.weight * rightOffset;
    const PdCharge& charge = cost_.charge();
    const double pdRate = charge.rate * (charge.kind == PdKind::unrooted ? 2 : 1);
    const double mostSaved =
        leftCost + rightCost + (weight + pdRate) * height + cost_.favour().size;
    if (left.isKept || right.isKept || mostSaved >= saving_) return false;
    const auto extend = [&](const Twig& own, double offset, double otherWeight, double otherCost) {
      for (Offer& offer : std::span(cut_.offers).subspan(own.firstOffer, own.offerCount)) {
        offer.distance += offset;
        offer.cost += otherCost + otherWeight * offer.distance - charge.rate * offset;
      }
    };
    extend(left, leftOffset, right.weight, rightCost);
    extend(right, rightOffset, left.weight, leftCost);
    dropLosingOffers(cut_.offers, right.firstOffer, cost_);
    right = {weight, leftCost + rightCost, right.firstOffer,
             static_cast<std::uint32_t>(cut_.offers.size() - right.firstOffer), false};
    cut_.twigs.pop_back();
    cut_.parts.pop_back();
    return true;
  }

  const Tree& tree_;
  const Candidates& candidates_;
  const TipCost& cost_;
  double saving_;
  std::vector<double> nearest_;  // from each node to a tip that may be picked
  MedoidParts cut_;
  std::vector<Waiting> waiting_;
};

}  // namespace

// Beyond the radius the rest of the tree's cost is concave in an offer's distance, so only offers
// on the lower convex hull can win. Within it, all stay that no nearer and cheaper one beats.
void dropLosingOffers(std::vector<Offer>& offers, std::size_t first, const TipCost& cost) {
  const std::span<Offer> rivals = std::span(offers).subspan(first);
  if (rivals.size() < 2) return;
  std::ranges::sort(rivals, [](const Offer& a, const Offer& b) {
    if (a.distance != b.distance) return a.distance < b.distance;
    return a.cost != b.cost ? a.cost < b.cost : a.source < b.source;
  });
  std::size_t kept = 1;
  for (const Offer& next : rivals.subspan(1)) {
    if (next.cost >= rivals[kept - 1].cost) continue;
    for (; kept > 1 && rivals[kept - 2].distance >= cost.reach(); --kept) {
      const Offer& nearer = rivals[kept - 2];
      const Offer& middle = rivals[kept - 1];
      if ((middle.cost - nearer.cost) * (next.distance - nearer.distance) <
          (next.cost - nearer.cost) * (middle.distance - nearer.distance)) {
        break;
      }
    }
    rivals[kept++] = next;
  }
  offers.resize(first + kept);
}

MedoidParts cutIntoParts(const Tree& tree, const Candidates& candidates, const TipCost& cost,
                         double saving) {
  Cutter cutter(tree, candidates, cost, saving);
  forEachBackIn(rootNode, tree.nodeCount(), [&](NodeId node) { cutter.add(node); });
  return std::move(cutter).finish();
}

}  // namespace phylodpp
