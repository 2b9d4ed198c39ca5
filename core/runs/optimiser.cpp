#include "core/runs/optimiser.hpp"

#include "core/base/error.hpp"
#include "core/selection/budget_pd.hpp"
#include "core/selection/cover.hpp"
#include "core/selection/medoid_tables.hpp"
#include "core/selection/quota_medoids.hpp"
#include "core/selection/quota_pd.hpp"

namespace phylodpp {
namespace {

using Tips = std::vector<TipIndex>;

class MostDiverse : public Optimiser {
 public:
  explicit MostDiverse(const Plan& plan) : plan_(plan) {}

  BestSet solve(const Progress& progress) const override {
    if (plan_.budget) {
      AffordableSet found =
          budgetMaxPd(tree_, kind_, plan_.candidates, purseOf(plan_, *plan_.budget), progress);
      return {std::move(found.tips), {found.pd, found.bound}};
    }
    Tips tips = bestOn(tree_);
    const double pd = pdOf(tree_, kind_, tips);
    return {std::move(tips), {pd, pd}};
  }

  // With a budget, a favour would buy tips that add nothing.
  std::optional<Tips> favouring(const BestSet& best,
                                std::span<const double> merits) const override {
    if (plan_.budget || (kind_ == PdKind::unrooted && plan_.k == 1)) return std::nullopt;
    const double pd = pdOf(tree_, kind_, best.tips);
    return bestOn(evenedTree(tree_, {pd > 0 ? tieTolerance * pd / plan_.k : 1, merits}));
  }

  Ties tiesOf(std::span<const TipIndex> picks) const override {
    return Ties::inPd(tree_, kind_, plan_.candidates, picks);
  }

 private:
  Tips bestOn(const Tree& tree) const {
    const Candidates& candidates = plan_.candidates;
    if (!plan_.quotas.active()) return maxPd(tree, kind_, candidates, candidates.kept(), plan_.k);
    return quotaMaxPd(tree, kind_, candidates, plan_.quotas,
                      greedyPd(tree, kind_, candidates, plan_.quotas, plan_.k));
  }

  const Plan& plan_;
  const Tree& tree_ = plan_.valuedTree();
  PdKind kind_ = plan_.pdKind();
};

class LeastCost : public Optimiser {
 public:
  LeastCost(const Plan& plan, const PdCharge& charge)
      : plan_(plan), cost_(plan.tree, plan.candidates, plan.radius, plan.binary, charge) {}

  BestSet solve(const Progress& progress) const override {
    Medoids found =
        plan_.quotas.active()
            ? quotaMedoids(plan_.tree, plan_.candidates, plan_.quotas, cost_, plan_.k, progress)
            : medoids(plan_.tree, plan_.candidates, cost_, plan_.k, progress);
    return {std::move(found.tips), {found.cost, found.bound}};
  }

  BestSet sketch() const override {
    const Candidates& candidates = plan_.candidates;
    const TipCost anyWay(plan_.tree, candidates, plan_.radius, plan_.binary, cost_.charge(),
                         anyBestSet);
    Medoids found = plan_.quotas.active()
                        ? quotaMedoids(plan_.tree, candidates, plan_.quotas, cost_, plan_.k,
                                       ignoreProgress, lightEffort)
                        : medoids(plan_.tree, candidates, anyWay, plan_.k);
    return {std::move(found.tips), {found.cost, found.bound}};
  }

  std::optional<Tips> favouring(const BestSet& best,
                                std::span<const double> merits) const override {
    if (plan_.quotas.active() || best.optimality.bound != best.optimality.objective)
      return std::nullopt;
    const double least = cost_.total(best.tips);
    const double magnitude = cost_.magnitude(least);
    // The favour must stand well above the search's own tolerance, so the answer is checked.
    const Favour favour{1e3 * medoidTolerance * (magnitude > 0 ? magnitude : 1) / plan_.k, merits};
    const Tree tree = cost_.isLinear() ? evenedTree(plan_.tree, {}) : plan_.tree;
    const TipCost favoured(tree, plan_.candidates, plan_.radius, plan_.binary, cost_.charge(),
                           favour);
    const TipCost plain(tree, plan_.candidates, plan_.radius, plan_.binary, cost_.charge());
    Tips tips = medoids(tree, plan_.candidates, favoured, plan_.k).tips;
    if (plain.total(tips) > plain.total(best.tips) + tieTolerance * magnitude) return std::nullopt;
    return tips;
  }

  Ties tiesOf(std::span<const TipIndex> picks) const override {
    return Ties::inCost(plan_.tree, plan_.candidates, cost_, picks);
  }

 private:
  const Plan& plan_;
  TipCost cost_;
};

// One of the two above, with its answer put as the trade's shortfall.
class Balanced : public Optimiser {
 public:
  Balanced(const Plan& plan, Trade trade, double balance)
      : trade_(std::move(trade)), balance_(balance) {
    if (balance == 1) {
      inner_ = std::make_unique<MostDiverse>(plan);
    } else {
      inner_ = std::make_unique<LeastCost>(plan, trade_.chargeAt(balance));
    }
  }

  BestSet solve(const Progress& progress) const override {
    BestSet best = inner_->solve([&](double share) { progress((1 + 2 * share) / 3); });
    for (double* value : {&best.optimality.objective, &best.optimality.bound}) {
      const double shortfall = balance_ == 1 ? trade_.shortfall(1, 0, *value)
                                             : trade_.shortfall(balance_, *value, trade_.mostPd());
      *value = std::max(shortfall, 0.0);
    }
    return best;
  }

  std::optional<Tips> favouring(const BestSet& best,
                                std::span<const double> merits) const override {
    return inner_->favouring(best, merits);
  }

  Ties tiesOf(std::span<const TipIndex> picks) const override { return inner_->tiesOf(picks); }

 private:
  Trade trade_;
  double balance_;
  std::unique_ptr<Optimiser> inner_;
};

class Cover : public Optimiser {
 public:
  explicit Cover(const Plan& plan)
      : plan_(plan), uncovered_(plan.tree, plan.candidates, plan.radius, true) {}

  BestSet solve(const Progress& /*progress*/) const override {
    Tips tips = smallestCover(plan_.tree, plan_.candidates, plan_.radius);
    const auto size = static_cast<double>(tips.size());
    return {std::move(tips), {size, size}};
  }

  // An uncovered tip costs 1 and a pick about a half. All favours together are worth less than one.
  std::optional<Tips> favouring(const BestSet& best,
                                std::span<const double> merits) const override {
    const Favour favour{0.1 / static_cast<double>(best.tips.size()), merits};
    auto found =
        MedoidTables(plan_.tree, plan_.candidates, uncovered_).bestAtPrices([&](TipIndex tip) {
          return 0.5 - favour.of(tip);
        });
    if (!found || found->cost > 0 || found->tips.size() != best.tips.size()) return std::nullopt;
    return std::move(found->tips);
  }

  Ties tiesOf(std::span<const TipIndex> picks) const override {
    return Ties::inCost(plan_.tree, plan_.candidates, uncovered_, picks);
  }

 private:
  const Plan& plan_;
  TipCost uncovered_;
};

}  // namespace

Trade tradeOf(const Plan& plan, const Progress& progress) {
  const TipCost distance(plan.tree, plan.candidates, plan.radius, plan.binary, {}, anyBestSet);
  return {plan.tree, plan.candidates, distance, plan.pdKind(), plan.k, progress};
}

std::unique_ptr<Optimiser> makeBalanced(const Plan& plan, const Trade& trade, double balance) {
  return std::make_unique<Balanced>(plan, trade, balance);
}

std::unique_ptr<Optimiser> makeOptimiser(const Plan& plan, const Progress& progress) {
  if (plan.method == Method::maxPd) return std::make_unique<MostDiverse>(plan);
  if (plan.method == Method::cover) return std::make_unique<Cover>(plan);
  if (plan.method == Method::medoids) return std::make_unique<LeastCost>(plan, PdCharge{});
  return makeBalanced(plan, tradeOf(plan, [&](double share) { progress(share / 3); }),
                      plan.balance);
}

Purse purseOf(const Plan& plan, double budget) {
  Purse purse(plan.candidates, plan.costs, budget);
  const Tips& kept = plan.candidates.kept();
  const Tips needed = cheapestSet(plan.candidates, plan.costs);
  if (purse.cost(needed) <= purse.budget()) return purse;
  double least = 0;
  for (const TipIndex tip : needed) least += plan.costs[tip];
  throw InputError(Fault("budget-too-small", {{"budget", budget}, {"needed", least}}),
                   "The budget is ", budget, ", but ",
                   kept.empty() ? concat("the cheapest tip that can be picked, ",
                                         inQuotes(plan.tree.tipName(needed[0])), ", costs ")
                                : concat("keeping ", counted(std::ssize(kept), "tip"), " costs "),
                   least, ".");
}

}  // namespace phylodpp
