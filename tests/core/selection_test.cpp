#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <limits>

#include "core/base/error.hpp"
#include "core/runs/sample.hpp"
#include "core/selection/medoid_tables.hpp"
#include "core/selection/medoids.hpp"
#include "core/selection/nearest.hpp"
#include "tests/core/support/optima.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

TEST_CASE("scores agree with their definitions") {
  Random random(1);
  for (int round = 0; round < 180; ++round) {
    const auto [tree, request] = randomCase(random, round, "uniform", false);
    const auto kind = static_cast<KernelKind>(random.below(6));
    const Plan plan(tree, request);
    const Set tips = sample(plan, false).tips;
    const Scores scores = Scorer(tree, kind, plan.candidates).score(tips);
    const auto ignored = request.tips.ignoreExcluded ? std::ssize(request.tips.exclude) : 0;
    CAPTURE(round);
    REQUIRE(std::exp(scores.logDet.value_or(-infinity)) ==
            Approx(naiveDeterminant(tree, kind, tips)));
    REQUIRE(scores.pd == Approx(naivePd(tree, tips, false)));
    REQUIRE(scores.rootedPd == Approx(naivePd(tree, tips, true)));
    REQUIRE(scores.meanDistance * (tree.tipCount() - ignored) ==
            Approx(naiveCost(tree, request, tips)));
    const Nearest nearest = nearestToTips(tree, tips);
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      REQUIRE(nearest.distances[tip] == Approx(naiveNearest(tree, tip, tips)));
      REQUIRE(nearest.distances[tip] == Approx(naiveNearest(tree, tip, {nearest.tips[tip]})));
    }
  }
}

TEST_CASE("max-pd finds the greatest PD, with tight quotas or none") {
  Random random(2);
  for (int round = 0; round < 1500; ++round) {
    Case problem = randomCase(random, round, "max-pd", false);
    if (round >= 300) addTightQuotas(random, problem);
    const auto loss = [&](const Set& set) {
      return -naivePd(problem.tree, set, problem.isRooted());
    };
    const Sample result = sample(Plan(problem.tree, problem.request), false);
    CAPTURE(round);
    REQUIRE(problem.allows(result.tips));
    REQUIRE(loss(result.tips) ==
            Approx(leastOver(allowedSets(problem.tree, problem.request), loss)));
    REQUIRE(result.optimality->objective == Approx(-loss(result.tips)));
    REQUIRE(result.optimality->bound == result.optimality->objective);
  }
}

TEST_CASE("max-det meets quotas") {
  Random random(3);
  for (int round = 0; round < 50; ++round) {
    Case problem = randomCase(random, round, "max-det", false);
    addTightQuotas(random, problem);
    REQUIRE(problem.allows(sample(Plan(problem.tree, problem.request), false).tips));
  }
}

TEST_CASE("max-det comes close to the greatest determinant") {
  Random random(4);
  int reached = 0;
  double worst = 1;
  for (int round = 0; round < 400; ++round) {
    Case problem = randomCase(random, round, "max-det", true, 3);
    problem.request.lengths.clear();
    problem.request.kernel = nameOf(static_cast<KernelKind>(random.below(6)));
    const Law law = naiveLaw(problem.tree, problem.request);
    const double greatest = std::ranges::max_element(law, {}, &Law::value_type::second)->second;
    const double share = law.at(sample(Plan(problem.tree, problem.request), false).tips) / greatest;
    reached += share > 1 - 1e-6 ? 1 : 0;
    worst = std::min(worst, share);
  }
  CAPTURE(reached, worst);
  CHECK(reached >= 390);
  CHECK(worst > 0.8);
}

TEST_CASE("medoids find the least cost, with weights, a radius and the binary form") {
  Random random(5);
  for (int round = 0; round < 900; ++round) {
    Case problem = randomCase(random, round, "medoids", true);
    auto& [tree, request] = problem;
    if (round / 3 % 3 > 0) request.radius = random.coin() ? random.below(5) : 5 * random.uniform();
    request.binary = round / 3 % 3 == 2;
    const auto cost = [&](const Set& set) { return naiveCost(tree, request, set); };
    const auto least = Approx(leastOver(allowedSets(tree, request), cost)).margin(1e-9);
    const Plan plan(tree, request);
    const Sample result = sample(plan, false);
    CAPTURE(round);
    REQUIRE(problem.allows(result.tips));
    REQUIRE(cost(result.tips) == least);
    REQUIRE(result.optimality->objective == least);
    REQUIRE(result.optimality->bound == result.optimality->objective);

    // The search seldom needs the counted tables on trees this small, so they are tried directly.
    const TipCost tipCost(tree, plan.candidates, plan.radius, plan.binary);
    MedoidTables tables(tree, plan.candidates, tipCost);
    const double share = random.uniform();
    for (const double price : {0.1 + 3 * share, 0.1 + 30 * share}) {
      const Set free = tables.bestAtPrice(price)->tips;
      const double slack = cost(result.tips) + price * plan.k - cost(free) -
                           price * static_cast<double>(free.size());
      REQUIRE(slack > -1e-9);
      const auto counted = tables.bestOfSize(plan.k, price, slack + 1e-9);
      REQUIRE(counted.has_value());
      REQUIRE(problem.allows(counted->tips));
      REQUIRE(cost(counted->tips) == least);
      REQUIRE(counted->cost == least);
    }
  }
}

TEST_CASE("at any price, twigs lose nothing against every subset") {
  Random random(10);
  int withTwigs = 0;
  for (int round = 0; round < 200; ++round) {
    auto [tree, request] = randomCase(random, round, "medoids", true);
    const Plan plan(tree, request);
    std::vector<CostedSet> sets;
    for (request.k = 1; *request.k <= tree.tipCount(); ++*request.k) {
      for (const Set& set : allowedSets(tree, request)) {
        sets.push_back({set, naiveCost(tree, request, set)});
      }
    }
    const TipCost tipCost(tree, plan.candidates, 0, false);
    // One set of tables serves rising and falling prices, so its cut is both reused and remade.
    MedoidTables tables(tree, plan.candidates, tipCost);
    for (int attempt = 0; attempt < 8; ++attempt) {
      const double price = std::pow(200, random.uniform()) / 2;
      const auto priced = [&](const CostedSet& set) {
        return set.cost + price * static_cast<double>(set.tips.size());
      };
      const auto least = Approx(priced(std::ranges::min(sets, {}, priced)));
      const CostedSet found = *tables.bestAtPrice(price);
      CAPTURE(round, price);
      REQUIRE(found.cost == Approx(naiveCost(tree, request, found.tips)).margin(1e-9));
      REQUIRE(priced(found) == least);
      REQUIRE(*tables.leastAtPrice(price) == least);
      const MedoidParts cut = cutIntoParts(tree, plan.candidates, tipCost, price / 4);
      withTwigs += std::ssize(cut.twigs) < tree.tipCount() ? 1 : 0;
    }
  }
  CHECK(withTwigs > 400);
}

TEST_CASE("on larger trees, twigs cost the same as single tips") {
  Random random(11);
  for (int round = 0; round < 60; ++round) {
    const Tree tree = randomTree(random, 400, static_cast<testing::Lengths>(round % 3));
    const Candidates candidates(tree, someRules(tree, round, true), WeightMeans::importance);
    const TipCost tipCost(tree, candidates, 0, false);
    const double price = std::pow(2000, random.uniform());
    const auto priced = [&](const CostedSet& set) {
      return tipCost.total(set.tips) + price * static_cast<double>(set.tips.size());
    };
    MedoidTables tables(tree, candidates, tipCost);
    const double byTwigs = priced(*tables.bestAtPrice(price));
    CAPTURE(round, price);
    REQUIRE(byTwigs == Approx(priced(*tables.bestAtPrices([&](TipIndex) { return price; }))));
  }
}

TEST_CASE("medoids from a shortlist come with a bound that holds for all sets") {
  Random random(7);
  int usefulBounds = 0;
  for (int round = 0; round < 300; ++round) {
    Case problem{randomTree(random, 14, static_cast<testing::Lengths>(round % 3)), {}};
    auto& [tree, request] = problem;
    request.method = "medoids";
    request.lengths = "given";
    request.k = 3;
    if (round % 2 == 0) request.tips = someRules(tree, round, true);
    if (round % 5 == 0) request.radius = 2 * random.uniform();
    request.binary = round % 10 == 0;
    const Plan plan(tree, request);
    const TipCost tipCost(tree, plan.candidates, plan.radius, plan.binary);
    Medoids found = shortlistedMedoids(tree, plan.candidates, tipCost, 3, {2, 1 + random.below(2)});
    std::ranges::sort(found.tips);
    const auto cost = [&](const Set& set) { return naiveCost(tree, request, set); };
    const double least = leastOver(allowedSets(tree, request), cost);
    CAPTURE(round);
    REQUIRE(problem.allows(found.tips));
    REQUIRE(found.cost == Approx(cost(found.tips)).margin(1e-9));
    REQUIRE(found.bound <= least + 1e-9);
    usefulBounds += found.bound > 0.9 * least ? 1 : 0;
  }
  CHECK(usefulBounds > 100);
}

TEST_CASE("medoids meet quotas, nearly always at the least cost, and their bound holds") {
  Random random(9);
  int reached = 0;
  int proven = 0;
  for (int round = 0; round < 300; ++round) {
    Case problem{randomTree(random, 10, static_cast<testing::Lengths>(round % 3)), {}};
    auto& [tree, request] = problem;
    request.method = "medoids";
    request.lengths = "given";
    request.k = 1 + random.below(6);
    request.groups = {{0, 0, 0, 0, 0, 1, 1, 2, 2, -1},
                      {{"a", {}, {}}, {"b", {}, {}}, {"c", {}, {}}},
                      *request.k >= 4 ? 1 : 0,
                      2};
    if (*request.k < 4) request.groups.groups[0].max = 0;
    if (round % 2 == 0) random.shuffleFront(std::span(request.groups.groupOfTip).first(9), 9);
    if (round % 5 == 0) request.tips.keep = {9};
    if (round % 7 == 0) request.radius = 2 * random.uniform();
    const auto cost = [&](const Set& set) { return naiveCost(tree, request, set); };
    const double least = leastOver(allowedSets(tree, request), cost);
    const Sample result = sample(Plan(tree, request), false);
    const auto [objective, bound] = *result.optimality;
    CAPTURE(round);
    REQUIRE(problem.allows(result.tips));
    REQUIRE(objective == Approx(cost(result.tips)).margin(1e-9));
    REQUIRE(bound <= least + 1e-7);
    reached += objective <= least + 1e-7 ? 1 : 0;
    proven += objective == bound ? 1 : 0;
  }
  CAPTURE(reached, proven);
  CHECK(reached >= 295);
  CHECK(proven >= 200);
}

TEST_CASE("medoids of a huge star are its shortest tip and its longest ones") {
  Random random(12);
  std::vector<double> lengths(100'001);
  std::string newick;
  for (double& length : lengths) {
    length = -std::log(random.uniform());
    newick += newick.empty() ? "(:1" : ",:1";
  }
  const Tree tree =
      relengthed(parse(newick + ");"), [&](NodeId node) { return lengths[std::max(node - 1, 0)]; });
  std::ranges::sort(lengths);
  double least = 0;
  for (const double length : std::span(lengths).subspan(1, lengths.size() - 10))
    least += length + lengths[0];
  const Candidates all(tree);
  const Medoids found = medoids(tree, all, TipCost(tree, all, 0, false), 10);
  CHECK(found.cost == Approx(least).epsilon(1e-10));
  CHECK(found.bound == found.cost);
}

TEST_CASE("medoids of a long ladder are within 1% of their bound") {
  const Tree tree = ladder(6000);
  const Candidates all(tree);
  const Medoids found = medoids(tree, all, TipCost(tree, all, 0, false), 2);
  CHECK(found.tips.size() == 2);
  CHECK(found.bound <= found.cost);
  CHECK(found.bound > 0.99 * found.cost);
}

TEST_CASE("on a large tree max-det loses nothing by choosing among the longest paths") {
  Random random(8);
  const Tree tree = randomTree(random, 24'000, testing::Lengths::positive);
  Request request;
  request.method = "max-det";
  request.k = 10;
  const double fromPool = *sample(Plan(tree, request), true).scores[0].logDet;
  // Weights, even equal ones, make it look at every tip.
  request.tips.weights.assign(tree.tipCount(), 1);
  CHECK(fromPool > *sample(Plan(tree, request), true).scores[0].logDet - 0.01);
}

TEST_CASE("cover finds the fewest tips, or says that there are none") {
  Random random(6);
  for (int round = 0; round < 400; ++round) {
    Case problem = randomCase(random, round, "cover", false);
    auto& [tree, request] = problem;
    request.radius = random.coin() ? random.below(6) : 6 * random.uniform();
    const auto cost = [&](const Set& set) { return naiveCost(tree, request, set); };
    int fewest = 1;
    for (; fewest <= tree.tipCount(); ++fewest) {
      request.k = fewest;
      if (leastOver(allowedSets(tree, request), cost) == 0) break;
    }
    Request open = request;
    open.k.reset();
    CAPTURE(round);
    if (fewest > tree.tipCount()) {
      REQUIRE_THROWS_AS(sample(Plan(tree, open), false), InputError);
      continue;
    }
    const Set tips = sample(Plan(tree, open), false).tips;
    REQUIRE(problem.allows(tips));
    REQUIRE(cost(tips) == 0);
  }
}
