#include "core/runs/preference.hpp"

#include <algorithm>
#include <utility>

#include "core/selection/nearest.hpp"

namespace phylodpp {

TipIndex giveWay(const Plan& plan, std::span<TipIndex> picks) {
  std::ranges::sort(picks);
  const Nearest nearest = nearestToTips(plan.tree, picks);
  std::vector<TipIndex> best(picks.begin(), picks.end());
  for (TipIndex tip = 0; tip < plan.tree.tipCount(); ++tip) {
    const TipIndex pick = nearest.tips[tip];
    if (!plan.candidates.isFree(tip) || plan.candidates.isKept(pick)) continue;
    if (plan.quotas.groupOf(tip) != plan.quotas.groupOf(pick)) continue;
    if (plan.budget && plan.costs[tip] > plan.costs[pick]) continue;
    TipIndex& rival = best[std::ranges::lower_bound(picks, pick) - picks.begin()];
    // Among equal ranks, the tip nearest to the pick changes the sample least.
    if (std::pair(plan.ranks[tip], -nearest.distances[tip]) >
        std::pair(plan.ranks[rival], -nearest.distances[rival]))
      rival = tip;
  }
  TipIndex changed = 0;
  for (std::size_t place = 0; place < picks.size(); ++place)
    changed += std::exchange(picks[place], best[place]) != best[place] ? 1 : 0;
  return changed;
}

}  // namespace phylodpp
