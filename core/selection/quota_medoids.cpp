#include "core/selection/quota_medoids.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "core/selection/greedy_medoids.hpp"
#include "core/selection/medoid_tables.hpp"
#include "core/selection/nearest.hpp"

namespace phylodpp {
namespace {

// A number that moves in the direction asked, by longer steps while that stays the same.
struct Dial {
  double value = 0;
  double step = 0.5;
  int lastDirection = 0;

  void turn(int direction) {
    if (direction == 0) return;
    step = std::min(2.0, step * (direction == -lastDirection ? 0.5 : 1.2));
    // Within this range, rounding in the prices does not swamp the costs.
    value = std::clamp(value + direction * step, -20.0, 6.0);
    lastDirection = direction;
  }
};

// A price per pick for each group: lower where picks are lacking, higher where there are too many.
class GroupPrices {
 public:
  GroupPrices(const Quotas& quotas, TipIndex k, double usual)
      : quotas_(quotas), k_(k), usual_(usual), offsets_(quotas.groupCount()) {}

  std::vector<double> all() const {
    std::vector<double> prices;
    prices.reserve(offsets_.size());
    for (const Dial& offset : offsets_)
      prices.push_back(usual_ * std::exp(level_.value + offset.value));
    return prices;
  }

  // The most that a set which meets the quotas pays.
  double mostPaid() const {
    const std::vector<double> prices = all();
    std::vector<std::int32_t> dearestFirst(prices.size());
    std::iota(dearestFirst.begin(), dearestFirst.end(), 0);
    std::ranges::stable_sort(dearestFirst, std::greater{},
                             [&](auto group) { return prices[group]; });
    TipIndex spare = k_;
    for (const std::int32_t group : dearestFirst) spare -= quotas_.min(group);
    double paid = 0;
    for (const std::int32_t group : dearestFirst) {
      const TipIndex extra = std::min(spare, quotas_.max(group) - quotas_.min(group));
      spare -= extra;
      paid += prices[group] * (quotas_.min(group) + extra);
    }
    return paid;
  }

  // An offset stays only while its group is at the limit that called for it.
  void respondTo(std::span<const TipIndex> tips) {
    std::vector<TipIndex> counts(offsets_.size());
    for (const TipIndex tip : tips) ++counts[quotas_.groupOf(tip)];
    std::int64_t surplus = -k_;
    for (std::int32_t group = 0; group < quotas_.groupCount(); ++group) {
      Dial& offset = offsets_[group];
      const double before = offset.value;
      const TipIndex low = before > 0 ? quotas_.max(group) : quotas_.min(group);
      const TipIndex high = before < 0 ? quotas_.min(group) : quotas_.max(group);
      offset.turn(static_cast<int>(counts[group] > high) - static_cast<int>(counts[group] < low));
      if (before * offset.value < 0) offset.value = 0;
      surplus += std::clamp(counts[group], low, high);
    }
    level_.turn(static_cast<int>(surplus > 0) - static_cast<int>(surplus < 0));
  }

 private:
  const Quotas& quotas_;
  TipIndex k_;
  double usual_;
  // Both are logarithms.
  Dial level_;
  std::vector<Dial> offsets_;
};

// Turns sets that may break the quotas into sets that meet them, and remembers the best.
class Mender {
 public:
  Mender(const Tree& tree, const Candidates& candidates, const Quotas& quotas, const TipCost& cost,
         TipIndex k)
      : tree_(tree), candidates_(candidates), quotas_(quotas), cost_(cost), k_(k) {
    // Spread through each group, and enough of it to reach its maximum.
    const std::vector<TipIndex> free = candidates.freeTips();
    std::vector<TipIndex> sizes(quotas.groupCount());
    for (const TipIndex tip : free) ++sizes[quotas.groupOf(tip)];
    const TipIndex enough = std::max(k, mostInReserve / quotas.groupCount());
    std::vector<TipIndex> seen(quotas.groupCount());
    for (const TipIndex tip : free) {
      const std::int32_t group = quotas.groupOf(tip);
      if (seen[group]++ % std::max(1, sizes[group] / enough) == 0) reserve_.push_back(tip);
    }
  }

  Medoids best{{}, std::numeric_limits<double>::infinity(), 0};

  // The picks that serve the most weight stay, as far as the quotas allow.
  void mend(std::vector<TipIndex> tips) {
    std::vector<double> served(tree_.tipCount());
    const Nearest nearest = nearestToTips(tree_, tips);
    for (TipIndex tip = 0; tip < tree_.tipCount(); ++tip)
      served[nearest.tips[tip]] += cost_.weight(tip);
    std::ranges::stable_sort(tips, std::greater{}, [&](TipIndex tip) { return served[tip]; });
    std::vector<TipIndex> staying = candidates_.kept();
    Quotas::Tally tally(quotas_, k_);
    for (const TipIndex tip : staying) tally.add(tip);
    const auto allowed = [&](TipIndex tip) {
      return candidates_.isFree(tip) && tally.allowsAdding(tip);
    };
    for (const TipIndex tip : tips) {
      if (!allowed(tip)) continue;
      tally.add(tip);
      staying.push_back(tip);
    }
    if (staying.empty()) staying.push_back(*std::ranges::find_if(reserve_, allowed));
    complete(std::move(staying));
  }

  // Takes out each pick in turn, and puts the best allowed tip in its place.
  void polish(std::int64_t swaps) {
    for (TipIndex rank = 0, unchanged = 0; swaps > 0 && unchanged < k_; --swaps, ++rank) {
      std::vector<TipIndex> others = best.tips;
      const auto out = others.begin() + rank % k_;
      const bool isFree = candidates_.isFree(*out);
      others.erase(out);
      unchanged = isFree && !others.empty() && complete(std::move(others)) ? 0 : unchanged + 1;
    }
  }

 private:
  static constexpr TipIndex mostInReserve = 2000;

  bool complete(std::vector<TipIndex> tips) {
    tips = addGreedily(tree_, cost_, quotas_, std::move(tips), reserve_, k_);
    const double total = cost_.total(tips);
    if (!best.tips.empty() && total >= best.cost - cost_.rounding(best.cost)) return false;
    std::ranges::sort(tips);
    best.tips = std::move(tips);
    best.cost = total;
    return true;
  }

  const Tree& tree_;
  const Candidates& candidates_;
  const Quotas& quotas_;
  const TipCost& cost_;
  TipIndex k_;
  std::vector<TipIndex> reserve_;
};

}  // namespace

// Whatever the prices, no set's cost and payment are less than those of the best set at those
// prices. So each round gives a bound, and a set that may need a few changes to meet the quotas.
Medoids quotaMedoids(const Tree& tree, const Candidates& candidates, const Quotas& quotas,
                     const TipCost& cost, TipIndex k, const Progress& progress,
                     const Effort& effort) {
  const Medoids unlimited = medoids(tree, candidates, cost, k, progress);
  Mender mender(tree, candidates, quotas, cost, k);
  Medoids& best = mender.best;
  best.bound = unlimited.bound;
  mender.mend(unlimited.tips);
  const auto isProven = [&] { return best.cost <= best.bound + cost.rounding(best.cost); };

  MedoidTables tables(tree, candidates, cost);
  GroupPrices prices(quotas, k, std::max(best.cost / (2.0 * k), cost.charge().likelyPrice));
  const int rounds = std::clamp(effort.pricing / tree.tipCount(), effort.fewestRounds, 80);
  for (int round = 0; round < rounds && !isProven(); ++round) {
    const std::vector<double> byGroup = prices.all();
    const auto priceOf = [&](TipIndex tip) { return byGroup[quotas.groupOf(tip)]; };
    const auto found = tables.bestAtPrices(priceOf);
    if (!found) break;
    double least = found->cost;
    for (const TipIndex tip : found->tips) least += priceOf(tip);
    // Prices far above the costs leave their rounding in this difference.
    best.bound = std::max(best.bound, least - prices.mostPaid() - 1e-14 * std::abs(least));
    mender.mend(found->tips);
    prices.respondTo(found->tips);
    progress((round + 1.0) / rounds);
  }
  if (!isProven()) mender.polish(effort.polishing / tree.tipCount());
  if (isProven()) best.bound = best.cost;
  return std::move(best);
}

}  // namespace phylodpp
