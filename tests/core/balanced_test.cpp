#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/runs/optimiser.hpp"
#include "core/selection/medoid_tables.hpp"
#include "tests/core/support/optima.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

namespace {

Set picksOf(const Case& problem) {
  return optimise(Plan(problem.tree, problem.request), ignoreProgress).tips;
}

void addRadius(Random& random, int round, Request& request) {
  if (round / 5 % 3 > 0) request.radius = 3 * random.uniform();
  request.binary = round / 5 % 3 == 2;
}

}  // namespace

TEST_CASE("balanced finds the least shortfall, and its bound holds under quotas") {
  Random random(1);
  int reachedUnderQuotas = 0;
  for (int round = 0; round < 1500; ++round) {
    Case problem = randomCase(random, round, "balanced", true);
    auto& [tree, request] = problem;
    addRadius(random, round, request);
    request.balance = round % 7 == 0 ? random.below(2) : random.uniform();
    const bool hasQuotas = round >= 1200;
    if (hasQuotas) addTightQuotas(random, problem);
    const Plan plan(tree, request);
    const Trade trade = tradeOf(plan, ignoreProgress);
    const auto shortfall = [&](const Set& set) {
      return trade.shortfall(plan.balance, naiveCost(tree, request, set),
                             naivePd(tree, set, problem.isRooted()));
    };
    const double least = leastOver(allowedSets(tree, request), shortfall);
    const Optimum result = optimise(plan, ignoreProgress);
    const auto [objective, bound] = result.optimality;
    CAPTURE(round);
    REQUIRE(problem.allows(result.tips));
    REQUIRE(objective == Approx(shortfall(result.tips)).margin(1e-7));
    REQUIRE(bound <= least + 1e-7);
    if (hasQuotas) reachedUnderQuotas += objective <= least + 1e-7 ? 1 : 0;
    if (!hasQuotas) REQUIRE(objective == bound);
  }
  CHECK(reachedUnderQuotas >= 290);
}

TEST_CASE("the ends of balanced are medoids and max-pd") {
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    Case problem = randomCase(random, round, round % 2 == 0 ? "medoids" : "max-pd", false);
    if (round % 3 == 0) addTightQuotas(random, problem);
    const Set end = picksOf(problem);
    problem.request.method = "balanced";
    problem.request.balance = round % 2;
    REQUIRE(picksOf(problem) == end);
  }
}

TEST_CASE("the trade does not depend on the order of the file") {
  const auto rateOn = [](const std::string& newick) {
    Request request;
    request.method = "balanced";
    request.k = 3;
    return tradeOf(Plan(parse(newick), request), ignoreProgress).chargeAt(0.5).rate;
  };
  CHECK(rateOn("(((a_1:1,b:2):3,(c:1,d:5):1):2,((e:6,f:1):1,(g:2,h:3):2):1);") ==
        Approx(rateOn("(((h:3,g:2):2,(f:1,e:6):1):1,((d:5,c:1):1,(b:2,'a 1':1):3):2);")));
}

TEST_CASE("with a charge for PD, counted tables and shortlists agree with every subset") {
  Random random(3);
  for (int round = 0; round < 600; ++round) {
    Case problem = randomCase(random, round, "medoids", true);
    auto& [tree, request] = problem;
    addRadius(random, round, request);
    const Plan plan(tree, request);
    const PdCharge charge{std::pow(50, random.uniform()) / 10, plan.pdKind(), 30};
    const TipCost cost(tree, plan.candidates, plan.radius, plan.binary, charge);
    const auto total = [&](const Set& set) {
      return naiveCost(tree, request, set) +
             charge.rate * (30 - naivePd(tree, set, problem.isRooted()));
    };
    const double least = leastOver(allowedSets(tree, request), total);
    MedoidTables tables(tree, plan.candidates, cost);
    const double price = std::pow(400, random.uniform()) / 2;
    const CostedSet free = *tables.bestAtPrice(price);
    const double priced = free.cost + price * static_cast<double>(free.tips.size());
    CAPTURE(round);
    REQUIRE(free.cost == Approx(total(free.tips)));
    REQUIRE(*tables.leastAtPrice(price) == Approx(priced));
    const auto counted = tables.bestOfSize(plan.k, price, least + price * plan.k - priced + 1e-9);
    REQUIRE(counted.has_value());
    REQUIRE(problem.allows(counted->tips));
    REQUIRE(total(counted->tips) == Approx(least));
    if (2 * plan.k + 2 > plan.candidates.eligibleCount()) continue;
    REQUIRE(shortlistedMedoids(tree, plan.candidates, cost, plan.k, {2, 1}).bound <= least + 1e-9);
  }
}

TEST_CASE("with a charge for PD, twigs cost the same as single tips") {
  Random random(4);
  for (int round = 0; round < 150; ++round) {
    const Tree tree = randomTree(random, 400, static_cast<testing::Lengths>(round % 3));
    const Candidates candidates(tree, round % 4 == 0 ? someRules(tree, round, true) : TipRules{},
                                WeightMeans::importance);
    const PdCharge charge{std::pow(100, random.uniform()), static_cast<PdKind>(round % 2), 1000, 1};
    const TipCost cost(tree, candidates, 0, false, charge);
    const double price = charge.rate * std::pow(50, random.uniform());
    const auto priced = [&](const CostedSet& set) {
      return cost.total(set.tips) + price * static_cast<double>(set.tips.size());
    };
    MedoidTables tables(tree, candidates, cost);
    const double byTwigs = priced(*tables.bestAtPrice(price));
    REQUIRE(byTwigs == Approx(priced(*tables.bestAtPrices([&](TipIndex) { return price; }))));
  }
}

TEST_CASE("medoids stay exact where lengths or weights span many powers of ten") {
  Case wide{parse("(t0:1e5,t1:5e-12,t2:5e-12,t3:3e5,t4:1e5,t5:7e-12);"), {}};
  wide.request.method = "medoids";
  wide.request.k = 1;
  wide.request.tips.weights = {0, 3, 2, 0, 0, 1};
  CHECK(picksOf(wide) == Set{1});

  Random random(5);
  for (int round = 0; round < 1500; ++round) {
    Case problem = randomCase(random, round, "medoids", false);
    auto& [tree, request] = problem;
    tree = relengthed(
        tree, [&](NodeId) { return (1 + random.below(9)) * (random.below(4) == 0 ? 1e5 : 1e-12); });
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      request.tips.weights.push_back(random.below(4) *
                                     (round % 2 == 0 && random.coin() ? 1e12 : 1));
    }
    if (round % 3 == 0) addTightQuotas(random, problem);
    const auto cost = [&](const Set& set) { return naiveCost(tree, request, set); };
    const double least = leastOver(allowedSets(tree, request), cost);
    const Optimum result = optimise(Plan(tree, request), ignoreProgress);
    CAPTURE(round);
    REQUIRE(result.optimality.objective == Approx(cost(result.tips)).epsilon(1e-9));
    REQUIRE(result.optimality.bound <= least * (1 + 1e-5));
    if (round % 3 > 0) REQUIRE(result.optimality.bound == result.optimality.objective);
  }
}

// A radius too small to matter rules twigs out.
TEST_CASE("on trees of some dozen tips, the whole search finds the same cost without twigs") {
  Random random(6);
  for (int round = 0; round < 1000; ++round) {
    const Tree tree =
        randomTree(random, 8 + random.below(40), static_cast<testing::Lengths>(round % 3));
    const Candidates all(tree);
    const TipIndex k = 2 + random.below(4);
    const Trade trade(tree, all, TipCost(tree, all, 0, false, {}, anyBestSet),
                      static_cast<PdKind>(round % 2), k, ignoreProgress);
    const TipCost cost(tree, all, 0, false, trade.chargeAt(random.uniform()));
    const Medoids found = medoids(tree, all, cost, k);
    const Medoids plain = medoids(tree, all, TipCost(tree, all, 1e-300, false, cost.charge()), k);
    CAPTURE(round);
    REQUIRE(found.cost == Approx(plain.cost).margin(1e-9));
    REQUIRE(found.cost == Approx(cost.total(found.tips)).margin(1e-9));
  }
}
