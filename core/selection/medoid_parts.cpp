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
        isTight_(cost.charge().rate > 0 || cost.favour().size > 0 || cost.favour().isIndifferent ||
                 isExtreme(tree)),
        nearest_(nearestToNodes(tree, candidates.eligibleTips()).distances) {
    cut_.parts.reserve(2 * static_cast<std::size_t>(tree.tipCount()));
    cut_.twigs.reserve(tree.tipCount());
    cut_.offers.reserve(tree.tipCount());
  }

  // A tight cut leaves out the tips that play no part, and takes a fork's light tips last, so that
  // they make one twig. That saves a third of the time on a huge star, and more on a ladder.
  void visit(NodeId node) {
    if (!tree_.isTip(node)) {
      for (; !light_.empty() && tree_.parent(light_.back()) == node; light_.pop_back())
        add(light_.back());
      if (!waiting_.empty() && waiting_.back().parent == node) add(node);
      return;
    }
    const TipIndex tip = tree_.firstTip(node);
    if (!isTight_ || node == rootNode || candidates_.isKept(tip)) return add(node);
    if (cost_.weight(tip) == 0 && !candidates_.isEligible(tip)) return;
    const bool isLight =
        (2 * cost_.weight(tip) + cost_.charge().rate) * tree_.length(node) < saving_;
    isLight ? light_.push_back(node) : add(node);
  }

  MedoidParts finish() && {
    cut_.stem = waiting_.back().offset;
    return std::move(cut_);
  }

 private:
  void add(NodeId node) {
    if (tree_.isTip(node)) addTip(node);
    while (lastTwoAreSiblings()) joinLastTwo();
    Waiting& last = waiting_.back();
    last.isRow = false;
    if (node != rootNode) last.offset += tree_.length(node);
    last.parent = tree_.parent(node);
    last.children = 1;
    // Joining equals keeps a large polytomy's joins balanced.
    while (lastTwoAreSiblings() && waiting_.end()[-2].children == waiting_.back().children) {
      joinLastTwo();
    }
  }

  struct Waiting {
    std::int32_t part;
    NodeId parent;
    TipIndex children;
    double offset = 0;  // from the parent down to the part
    double height = 0;
    // Whether it is several children of the parent, and then the most that picks in one can save.
    bool isRow = false;
    double savedInChild = 0;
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

  // For a twig whose only other pick is no further from the parent than its own are. Its tips are
  // then at most their own depth plus its height from that pick.
  double mostSavedIn(const Waiting& side) const {
    if (side.isRow) return side.savedInChild;
    const Twig& twig = cut_.twigs[cut_.parts[side.part].twig];
    const double height = side.offset + side.height;
    return twig.depthCost + twig.weight * (side.offset + height) + cost_.charge().rate * height;
  }

  // The most that a pick in two twigs can save, if another pick is as near to their join.
  double mostSavedIn(const Waiting& both, double leftOffset, double rightOffset) const {
    const Twig& left = cut_.twigs.back();
    const Twig& right = cut_.twigs.end()[-2];
    if (left.isKept || right.isKept) return saving_;
    if (!isTight_) {
      return left.depthCost + left.weight * leftOffset +
             (right.depthCost + right.weight * rightOffset) +
             (left.weight + right.weight) * both.height;
    }
    // Such a pick may also hold branches above the twig, up to a nearer pick outside it.
    return both.savedInChild + cost_.charge().rate * both.height + cost_.favour().size;
  }

  void joinLastTwo() {
    const Waiting left = waiting_.back();
    const Waiting right = waiting_.end()[-2];
    Waiting both{.part = 0,
                 .parent = left.parent,
                 .children = left.children + right.children,
                 .height = std::max(left.offset + left.height, right.offset + right.height),
                 .isRow = true};
    const bool areTwigs = cut_.parts[left.part].isTwig() && cut_.parts[right.part].isTwig();
    if (areTwigs) both.savedInChild = std::max(mostSavedIn(left), mostSavedIn(right));
    if (areTwigs && mostSavedIn(both, left.offset, right.offset) < saving_) {
      mergeLastTwigs(left.offset, right.offset);
    } else {
      cut_.parts.push_back(
          {.sides = {left.part, right.part}, .offsets = {left.offset, right.offset}});
    }
    cut_.parts.back().nearest = nearest_[left.parent];
    both.part = lastPart();
    waiting_.pop_back();
    waiting_.back() = both;
  }

  void mergeLastTwigs(double leftOffset, double rightOffset) {
    const Twig left = cut_.twigs.back();
    Twig& right = cut_.twigs.end()[-2];
    const double weight = left.weight + right.weight;
    const double leftCost = left.depthCost + left.weight * leftOffset;
    const double rightCost = right.depthCost + right.weight * rightOffset;
    const auto extend = [&](const Twig& own, double offset, double otherWeight, double otherCost) {
      for (Offer& offer : std::span(cut_.offers).subspan(own.firstOffer, own.offerCount)) {
        offer.distance += offset;
        offer.cost += otherCost + otherWeight * offer.distance - cost_.charge().rate * offset;
      }
    };
    extend(left, leftOffset, right.weight, rightCost);
    extend(right, rightOffset, left.weight, leftCost);
    dropLosingOffers(cut_.offers, right.firstOffer, cost_);
    right = {weight, leftCost + rightCost, right.firstOffer,
             static_cast<std::uint32_t>(cut_.offers.size() - right.firstOffer), false};
    cut_.twigs.pop_back();
    cut_.parts.pop_back();
  }

  const Tree& tree_;
  const Candidates& candidates_;
  const TipCost& cost_;
  double saving_;
  // A tight cut has fewer parts. But the parts decide ties, which saved settings must repeat, so
  // plain medoids keep the loose one except on an extreme tree.
  bool isTight_;
  std::vector<double> nearest_;  // from each node to a tip that may be picked
  MedoidParts cut_;
  std::vector<Waiting> waiting_;
  std::vector<NodeId> light_;
};

}  // namespace

bool isExtreme(const Tree& tree) {
  constexpr TipIndex most = 100'000;
  if (tree.height() > most || tree.tipCount() <= most) return tree.height() > most;
  std::vector<TipIndex> children(tree.height() + 2);
  bool found = false;
  forEachIn(rootNode, tree.nodeCount(), [&](NodeId node) {
    children[tree.depth(node) + 1] = 0;
    found = ++children[tree.depth(node)] > most || found;
  });
  return found;
}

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
  forEachBackIn(rootNode, tree.nodeCount(), [&](NodeId node) { cutter.visit(node); });
  return std::move(cutter).finish();
}

}  // namespace phylodpp
