#include "core/selection/medoid_search.hpp"

#include <cmath>

#include "core/selection/greedy_medoids.hpp"
#include "core/selection/max_pd.hpp"
#include "core/selection/medoid_tables.hpp"

namespace phylodpp {
namespace {

struct Solution : CostedSet {
  double bestAt = 0;  // the price at which it was found, if any

  double size() const { return static_cast<double>(tips.size()); }
  double costAt(double price) const { return cost + price * size(); }
};

// The size of the best set is roughly a power of the price.
double interpolatedPrice(const Solution& few, const Solution& many, TipIndex k) {
  const double share = std::log(k / few.size()) / std::log(many.size() / few.size());
  return few.bestAt * std::pow(many.bestAt / few.bestAt, share);
}

}  // namespace

// Searches for the price per pick at which the best set has k. The size may jump past k: the two
// sets on either side then bound the cost, and tables counted by size close the gap if they fit.
std::optional<PricedMedoids> searchMedoids(const Tree& tree, const Candidates& candidates,
                                           const TipCost& cost, TipIndex k,
                                           const Progress& progress) {
  double price = 0;
  const auto priced = [&](std::vector<TipIndex> tips) {
    const double total = cost.total(tips);
    return Solution{{std::move(tips), total}};
  };
  const auto proven = [&](Solution best) {
    return PricedMedoids{{std::move(best.tips), best.cost, best.cost}, price};
  };
  const auto padded = [&](std::span<const TipIndex> tips) {
    return priced(maxPd(tree, PdKind::unrooted, candidates, tips, k));
  };

  Solution many = priced(candidates.eligibleTips());
  const double floor = many.cost * (1 + medoidTolerance);
  const Solution diverse = padded(candidates.kept());
  if (diverse.cost <= floor || k == std::ssize(candidates.kept())) return proven(diverse);

  MedoidTables tables(tree, candidates, cost);
  std::optional<Solution> few;
  price = (diverse.cost - many.cost) / (4.0 * k);
  bool atCrossing = false;
  for (double round = 1;; ++round) {
    auto atPrice = tables.bestAtPrice(price);
    if (!atPrice) return std::nullopt;
    progress(round / (round + 4));
    Solution found{std::move(*atPrice)};
    if (found.size() == k) return proven(std::move(found));
    if (found.size() < k && found.cost <= floor) return proven(padded(found.tips));
    if (atCrossing && found.costAt(price) >= many.costAt(price) * (1 - medoidTolerance)) break;

    found.bestAt = price;
    const bool isNewSize = found.size() != many.size() && (!few || found.size() != few->size());
    const double guess = price * std::pow(found.size() / k, 1.5) * (found.size() < k ? 0.95 : 1.05);
    (found.size() < k ? few.emplace() : many) = std::move(found);
    const double crossing = few ? (few->cost - many.cost) / (many.size() - few->size()) : 0;
    // The crossing always gains ground, but no more than halves the gap.
    const bool isBracketed = few && many.bestAt > 0;
    atCrossing = few && (round > 12 || (isBracketed ? !isNewSize : guess <= crossing));
    price = atCrossing ? crossing : isBracketed ? interpolatedPrice(*few, many, k) : guess;
  }

  const double bound = std::min(few->costAt(price), many.costAt(price)) - price * k;
  const double rounding = medoidTolerance * many.costAt(price);
  Solution best = priced(addGreedily(tree, cost, {}, few->tips, many.tips, k));
  if (best.cost - bound <= rounding) return proven(std::move(best));
  if (auto counted = tables.bestOfSize(k, price, best.cost - bound + 10 * rounding)) {
    return proven({std::move(*counted)});
  }
  return PricedMedoids{{std::move(best.tips), best.cost, bound}, price};
}

}  // namespace phylodpp
