#include "core/runs/optimise.hpp"

#include <algorithm>

#include "core/base/short_calls.hpp"
#include "core/runs/optimiser.hpp"

namespace phylodpp {
namespace {

using Tips = std::vector<TipIndex>;

// Which swaps the kept tips, the quotas and the budget allow a set.
class SwapRules {
 public:
  SwapRules(const Plan& plan, std::span<const TipIndex> picks)
      : plan_(plan), tally_(plan.quotas, plan.k) {
    for (const TipIndex pick : picks) tally_.add(pick);
    if (!plan.budget) return;
    purse_ = purseOf(plan, *plan.budget);
    spent_ = purse_->cost(picks);
  }

  bool allows(TipIndex out, TipIndex in) const {
    return plan_.candidates.isFree(out) && tally_.allowsSwap(out, in) &&
           (!purse_ || spent_ - purse_->cost(out) + purse_->cost(in) <= purse_->budget());
  }

  void swap(TipIndex& pick, TipIndex in) {
    tally_.remove(pick);
    tally_.add(in);
    if (purse_) spent_ += purse_->cost(in) - purse_->cost(pick);
    pick = in;
  }

  std::optional<double> spent() const {
    return purse_ ? std::optional(purse_->unit().inMoney(spent_)) : std::nullopt;
  }

 private:
  const Plan& plan_;
  Quotas::Tally tally_;
  std::optional<Purse> purse_;
  double spent_ = 0;
};

// Each tip's place among the distinct ranks, from 0. All 0 without a preference.
std::vector<double> placesByRank(const Plan& plan) {
  std::vector<double> distinct = plan.ranks;
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  std::vector<double> places(plan.tree.tipCount());
  std::ranges::transform(plan.ranks, places.begin(), [&](double rank) {
    return static_cast<double>(std::ranges::lower_bound(distinct, rank) - distinct.begin());
  });
  return places;
}

// Ranks come first. Chance orders the tips of one rank, except in draw 0.
std::vector<double> meritsFor(const Plan& plan, std::vector<double> places, std::int64_t draw) {
  const double count = std::ranges::max(places) + 1;
  Random random(plan.seed, draw);
  for (double& place : places) place = (place + (draw == 0 ? 1 : random.uniform())) / count;
  return places;
}

// Each pick gives way to the tip of most merit among the tied ones near it.
Tips swappedByMerit(const Plan& plan, const Ties& ties, Tips picks,
                    std::span<const double> merits) {
  SwapRules rules(plan, picks);
  for (std::int32_t pick = 0; pick < std::ssize(picks); ++pick) {
    const TipIndex before = picks[pick];
    for (const TipIndex tip : ties.near(pick)) {
      if (merits[tip] > merits[picks[pick]] && rules.allows(picks[pick], tip))
        rules.swap(picks[pick], tip);
    }
    if (picks[pick] != before && !ties.areIndependent()) break;
  }
  return picks;
}

// A pick of weight 0 gives way to the heaviest tip at distance 0 from it.
void preferWeightedTwins(const Plan& plan, Tips& picks) {
  const Candidates& candidates = plan.candidates;
  const auto isWeightless = [&](TipIndex tip) { return candidates.weight(tip) == 0; };
  if (std::ranges::none_of(picks, isWeightless)) return;
  const Tree& tree = plan.tree;
  std::vector<NodeId> spots(tree.nodeCount());
  forEachIn(1, tree.nodeCount(), [&](NodeId node) {
    spots[node] = tree.length(node) > 0 ? node : spots[tree.parent(node)];
  });
  const auto spotOf = [&](TipIndex tip) { return spots[tree.tipNode(tip)]; };
  std::vector<bool> isWanted(tree.nodeCount());
  std::vector<bool> isPicked(tree.tipCount());
  for (const TipIndex pick : picks) {
    isPicked[pick] = true;
    if (isWeightless(pick)) isWanted[spotOf(pick)] = true;
  }
  Tips twins = candidates.freeTips();
  std::erase_if(twins, [&](TipIndex tip) {
    return !isWanted[spotOf(tip)] || isPicked[tip] || isWeightless(tip);
  });
  std::ranges::sort(twins, {}, [&](TipIndex tip) {
    return std::tuple(spotOf(tip), plan.ranks.empty() ? 0 : -plan.ranks[tip],
                      -candidates.weight(tip), tip);
  });
  SwapRules rules(plan, picks);
  for (TipIndex& pick : picks) {
    if (!isWeightless(pick)) continue;
    for (const TipIndex twin : std::ranges::equal_range(twins, spotOf(pick), {}, spotOf)) {
      if (isPicked[twin] || !rules.allows(pick, twin)) continue;
      isPicked[twin] = true;
      rules.swap(pick, twin);
      break;
    }
  }
}

std::vector<Tips> allowedTies(const Plan& plan, const Ties& ties, std::span<const TipIndex> picks,
                              std::size_t most) {
  const SwapRules rules(plan, picks);
  std::vector<Tips> found(picks.size());
  for (std::int32_t pick = 0; pick < std::ssize(picks); ++pick) {
    if (!plan.candidates.isFree(picks[pick])) continue;
    ties.forEach(pick, [&](TipIndex tip) {
      if (rules.allows(picks[pick], tip)) found[pick].push_back(tip);
      return found[pick].size() < most;
    });
    std::ranges::sort(found[pick]);
  }
  return found;
}

}  // namespace

Optimum optimise(const Plan& plan, const Progress& progress) {
  const auto draws = static_cast<double>(plan.draws);
  const Progress ofFirst = [&](double share) { progress(share / draws); };
  const std::unique_ptr<Optimiser> optimiser = makeOptimiser(plan, ofFirst);
  BestSet best = optimiser->solve(ofFirst);
  std::ranges::sort(best.tips);
  Optimum result{{}, best.optimality, {}, {}};

  std::vector<double> places;
  std::optional<Ties> ties;
  for (std::int64_t done = 0; done < plan.draws; ++done) {
    const std::int64_t draw = plan.firstDraw + done;
    Tips tips = best.tips;
    if (draw > 0 || !plan.ranks.empty()) {
      if (places.empty()) places = placesByRank(plan);
      const std::vector<double> merits = meritsFor(plan, places, draw);
      if (auto favoured = optimiser->favouring(best, merits)) {
        tips = std::move(*favoured);
      } else {
        if (!ties) ties = optimiser->tiesOf(best.tips);
        tips = swappedByMerit(plan, *ties, tips, merits);
      }
    }
    if (plan.method == Method::medoids || plan.method == Method::balanced)
      preferWeightedTwins(plan, tips);
    std::ranges::sort(tips);
    result.tips.insert(result.tips.end(), tips.begin(), tips.end());
    progress(static_cast<double>(done + 1) / draws);
  }

  const std::span<const TipIndex> first = std::span(result.tips).first(best.tips.size());
  result.tiedPicks = static_cast<TipIndex>(
      std::ranges::count_if(allowedTies(plan, optimiser->tiesOf(first), first, 1),
                            [](const Tips& tips) { return !tips.empty(); }));
  result.spent = SwapRules(plan, first).spent();
  return result;
}

std::vector<Tips> alternativesOf(const Plan& plan, std::span<const TipIndex> picks,
                                 std::size_t most) {
  return allowedTies(plan, makeOptimiser(plan, ignoreProgress)->tiesOf(picks), picks, most);
}

}  // namespace phylodpp
