#include "core/selection/budget_pd.hpp"

#include "core/base/lazy_greedy.hpp"
#include "core/selection/budget_tables.hpp"

namespace phylodpp {
namespace {

// PD this close, relative to its size, differs by rounding alone.
constexpr double tolerance = 1e-11;

struct Relaxation {
  double surplus;  // the greatest, at the tables' price
  double bound;
};

// At any price, no affordable set has more PD than the greatest surplus plus the budget's worth.
// Leaves the tables at the price where that bound is least.
Relaxation relax(BudgetTables& tables, double money) {
  BudgetTables::Deal dear = tables.bestAtPrice(0);
  if (dear.money <= money) return {dear.pd, dear.pd};
  for (BudgetTables::Deal cheap;;) {
    const double price = std::max(0.0, (dear.pd - cheap.pd) / (dear.money - cheap.money));
    const BudgetTables::Deal found = tables.bestAtPrice(price);
    const double surplus = found.pd - price * found.money;
    if (surplus <= cheap.pd - price * cheap.money + tolerance * dear.pd) {
      return {surplus, surplus + price * money};
    }
    (found.money <= money ? cheap : dear) = found;
  }
}

// Spends what is left on the tips that add most for their cost.
std::vector<TipIndex> toppedUp(const Tree& tree, PdKind kind, const Purse& purse,
                               std::vector<TipIndex> tips) {
  GrowingPd pd(tree, kind);
  for (const TipIndex tip : tips) pd.add(tip);
  double left = purse.budget() - purse.cost(tips);
  lazyGreedy(
      tree.tipCount(), tree.tipCount(),
      [&](TipIndex tip) { return pd.gain(tip) / purse.cost(tip); },
      [&](TipIndex tip) { return purse.cost(tip) <= left && pd.gain(tip) > 0; },
      [&](TipIndex tip) {
        pd.add(tip);
        left -= purse.cost(tip);
        tips.push_back(tip);
      });
  return tips;
}

}  // namespace

// A set that comes within some slack of the bound has a surplus within that slack of the greatest,
// and few sets do. So the slack grows until it reaches down to the best set found.
AffordableSet budgetMaxPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                          const Purse& purse, const Progress& progress, double mostWork) {
  AffordableSet best{cheapestSet(candidates, purse.costs())};
  const double money = purse.budget() - purse.cost(candidates.kept());
  best.pd = pdOf(tree, kind, best.tips);
  BudgetTables tables(tree, kind, candidates, purse, money);
  const Relaxation relaxed = relax(tables, money);
  const double rounding = tolerance * relaxed.bound;
  const auto isProven = [&] { return best.pd >= best.bound - rounding; };
  const auto offer = [&](std::vector<TipIndex> tips) {
    const double pd = tips.empty() ? 0 : pdOf(tree, kind, tips);
    if (pd > best.pd) best = {std::move(tips), pd, best.bound};
  };

  best.bound = relaxed.bound;
  constexpr std::size_t longestListOfAll = 1 << 18;
  std::size_t longestList = 64;
  double slack = 0;
  for (double round = 1; !isProven() && mostWork > 0 && longestList <= longestListOfAll; ++round) {
    auto found = tables.search(relaxed.surplus - slack - rounding, longestList, mostWork);
    mostWork -= found.work;
    offer(std::move(found.tips));
    if (found.isComplete) best.bound = std::min(best.bound, relaxed.bound - slack);
    if (!isProven() && (round == 1 || !found.isComplete))
      offer(toppedUp(tree, kind, purse, best.tips));
    const double gap = relaxed.bound - best.pd;
    slack = std::min(gap, found.isComplete ? std::max(4 * slack, gap / 64) : slack);
    if (!found.isComplete) longestList *= 4;
    progress(round / (round + 4));
  }
  if (isProven()) best.bound = best.pd;
  return best;
}

}  // namespace phylodpp
