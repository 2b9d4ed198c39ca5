#include "core/selection/medoid_search.hpp"

#include <cmath>

#include "core/selection/greedy_medoids.hpp"
#include "core/selection/max_pd.hpp"
#include "core/selection/medoid_tables.hpp"

namespace phylodpp {
namespace {

// The next four only steer the search, and no proof rests on them. But they decide which of several
// best sets it meets first, so a change to one changes what saved settings repeat.

// The last pick saves about this share of what is left to save, divided by k.
constexpr double lastPickShare = 0.25;
// The price is roughly the number of picks to the power of minus this.
constexpr double priceExponent = 1.5;
// A guess aims a little past k, so that sets on both sides of k are soon known.
constexpr double overshoot = 0.05;
// After so many rounds the search stops guessing, and takes only steps that are sure to end it.
constexpr double mostGuesses = 12;

// Adding prices that come to this many times a cost rounds away more of it than the tolerance.
constexpr double swampingRatio = 1e4;

struct Solution : CostedSet {
  double bestAt = 0;  // the price at which it was found, if any

  double size() const { return static_cast<double>(tips.size()); }
  double costAt(double price) const { return cost + price * size(); }
};

double extrapolatedPrice(const Solution& found, TipIndex k) {
  return found.bestAt * std::pow(found.size() / k, priceExponent) *
         (found.size() < k ? 1 - overshoot : 1 + overshoot);
}

// The size of the best set is roughly a power of the price.
double interpolatedPrice(const Solution& few, const Solution& many, TipIndex k) {
  const double share = std::log(k / few.size()) / std::log(many.size() / few.size());
  return few.bestAt * std::pow(many.bestAt / few.bestAt, share);
}

class Search {
 public:
  Search(const Tree& tree, const Candidates& candidates, const TipCost& cost, TipIndex k)
      : tree_(tree), candidates_(candidates), cost_(cost), k_(k) {}

  // `known` is some set of k. Searches for the price per pick at which the best set has k. The size
  // may jump past k: the sets on either side then bound the cost, and closeGap() goes on.
  std::optional<Medoids> from(std::vector<TipIndex> known, const Progress& progress) {
    Solution many = costed(candidates_.eligibleTips());
    const double floor = many.cost + cost_.rounding(many.cost);
    Solution start = costed(std::move(known));
    price_ = 0;
    if (start.cost <= floor || k_ == std::ssize(candidates_.kept()))
      return proven(std::move(start));

    std::optional<Solution> few;
    price_ = lastPickShare * (start.cost - many.cost) / k_;
    if (cost_.charge().likelyPrice > 0) price_ = cost_.charge().likelyPrice;
    bool atCrossing = false;
    for (double round = 1;; ++round) {
      auto atPrice = tables_.bestAtPrice(price_);
      if (!atPrice) return std::nullopt;
      progress(round / (round + 4));
      Solution found{std::move(*atPrice), price_};
      if (found.size() == k_) return proven(std::move(found));
      if (found.size() < k_ && found.cost <= floor) return proven(costed(padded(found.tips)));
      const double toBeat = many.costAt(price_);
      if (atCrossing && found.costAt(price_) >= toBeat - cost_.rounding(toBeat)) break;

      const bool isNewSize = found.size() != many.size() && (!few || found.size() != few->size());
      const double guess = extrapolatedPrice(found, k_);
      (found.size() < k_ ? few.emplace() : many) = std::move(found);
      // The price at which the two sets cost the same always gains ground, but slowly.
      const double crossing = few ? (few->cost - many.cost) / (many.size() - few->size()) : 0;
      const bool isBracketed = few && many.bestAt > 0;
      atCrossing = few && (round > mostGuesses || (isBracketed ? !isNewSize : guess <= crossing));
      price_ = atCrossing ? crossing : isBracketed ? interpolatedPrice(*few, many, k_) : guess;
    }
    return closeGap(*few, many);
  }

  std::vector<TipIndex> padded(std::span<const TipIndex> tips) const {
    return maxPd(tree_, PdKind::unrooted, candidates_, tips, k_);
  }

 private:
  Solution costed(std::vector<TipIndex> tips) const {
    const double total = cost_.total(tips);
    return {{std::move(tips), total}};
  }

  Medoids proven(Solution best) const {
    return {std::move(best.tips), best.cost, best.cost, price_};
  }

  // Fills up the smaller set from the larger. If that misses their bound, tables counted by size
  // find the best set, where they fit.
  Medoids closeGap(const Solution& few, const Solution& many) {
    const double bound = std::min(few.costAt(price_), many.costAt(price_)) - price_ * k_;
    const double rounding = cost_.rounding(many.costAt(price_));
    Solution best = costed(addGreedily(tree_, cost_, {}, few.tips, many.tips, k_));
    if (best.cost - bound <= rounding) return proven(std::move(best));
    // The slack is padded, so that rounding cannot drop the best set itself.
    if (auto counted = tables_.bestOfSize(k_, price_, best.cost - bound + 10 * rounding)) {
      return proven({std::move(*counted)});
    }
    return {std::move(best.tips), best.cost, bound, price_};
  }

  const Tree& tree_;
  const Candidates& candidates_;
  const TipCost& cost_;
  TipIndex k_;
  MedoidTables tables_{tree_, candidates_, cost_};
  double price_ = 0;
};

}  // namespace

// The first price comes from a diverse set, which may cost vastly more than the best one. No price
// above the cost of a known set is needed, so a search that ended on one starts again from there.
std::optional<Medoids> searchMedoids(const Tree& tree, const Candidates& candidates,
                                     const TipCost& cost, TipIndex k, const Progress& progress) {
  Search search(tree, candidates, cost, k);
  std::optional<Medoids> found = search.from(search.padded(candidates.kept()), progress);
  while (found && found->price * k > swampingRatio * cost.magnitude(found->cost)) {
    std::optional<Medoids> again = search.from(found->tips, progress);
    if (!again) return std::nullopt;
    if (again->cost >= found->cost - cost.rounding(found->cost)) {
      if (again->bound < again->cost) found->bound = std::min(found->cost, again->bound);
      break;
    }
    found = std::move(again);
  }
  return found;
}

}  // namespace phylodpp
