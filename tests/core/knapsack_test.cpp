// max-pd with a budget, and with quotas on trees too large to enumerate.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/base/error.hpp"
#include "core/runs/optimiser.hpp"
#include "core/selection/budget_pd.hpp"
#include "tests/core/support/optima.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

namespace {

constexpr double impossible = -std::numeric_limits<double>::infinity();

// By the exact total of whole costs, up to `most`: the greatest PD of a set that is not empty.
std::vector<double> naiveKnapsack(const Tree& tree, const std::vector<int>& costs, int most,
                                  bool rooted) {
  std::vector tables(tree.nodeCount(), std::vector<double>(most + 1, impossible));
  std::vector<double> unrooted(most + 1, impossible);
  for (NodeId node = tree.nodeCount() - 1; node > rootNode; --node) {
    std::vector<double>& own = tables[node];
    if (const int cost = tree.isTip(node) ? costs[tree.firstTip(node)] : most + 1; cost <= most) {
      own[cost] = 0;
      unrooted[cost] = std::max(unrooted[cost], 0.0);
    }
    std::vector<double>& above = tables[tree.parent(node)];
    const std::vector<double> before = above;
    for (int spent = 0; spent <= most; ++spent) {
      const double pd = own[spent] + tree.length(node);
      above[spent] = std::max(above[spent], pd);
      for (int more = 0; pd > impossible && spent + more <= most; ++more) {
        above[spent + more] = std::max(above[spent + more], pd + before[more]);
        unrooted[spent + more] = std::max(unrooted[spent + more], pd + before[more]);
      }
    }
  }
  return rooted ? tables[rootNode] : unrooted;
}

Case withBudget(Tree tree, std::vector<double> costs, double budget, bool rooted = true) {
  Case made{std::move(tree), {}};
  made.request.method = "max-pd";
  made.request.lengths = "given";
  made.request.kernel = rooted ? "lengths" : "unrooted";
  made.request.cost = "cost";
  made.request.costs = std::move(costs);
  made.request.budget = budget;
  return made;
}

Optimum solved(const Case& problem) {
  return optimise(Plan(problem.tree, problem.request), ignoreProgress);
}

}  // namespace

TEST_CASE("within a budget, max-pd finds the greatest PD of all subsets") {
  Random random(1);
  for (int round = 0; round < 900; ++round) {
    Case open = randomCase(random, round, "max-pd", false);
    // Whole amounts with free tips among them, cents, and amounts that no decimal unit measures.
    const int range = std::array{4, 200'000, 50}[round % 3];
    const double unit = std::array{1.0, 0.01, std::sqrt(2.0)}[round % 3];
    std::vector<int> units(open.tree.tipCount());
    std::vector<double> costs;
    costs.reserve(units.size());
    for (int& cost : units) costs.push_back(unit * (cost = random.below(range)));
    const int most = random.below(3 * range);
    Case problem =
        withBudget(open.tree, costs, unit * (most + (round % 3 == 2 ? 0.5 : 0)), open.isRooted());
    problem.request.tips = open.request.tips;
    const auto costOf = [&](const Set& set) {
      int sum = 0;
      for (const TipIndex tip : set) sum += units[tip];
      return sum;
    };
    std::vector<Set> sets;
    for (open.request.k = 1; *open.request.k <= open.tree.tipCount(); ++*open.request.k) {
      for (const Set& set : allowedSets(open.tree, open.request)) {
        if (costOf(set) <= most) sets.push_back(set);
      }
    }
    CAPTURE(round);
    if (sets.empty()) {
      REQUIRE_THROWS_AS(solved(problem), InputError);
      continue;
    }
    const auto loss = [&](const Set& set) { return -naivePd(open.tree, set, open.isRooted()); };
    const Optimum result = solved(problem);
    REQUIRE(std::ranges::count(sets, result.tips) == 1);
    REQUIRE(loss(result.tips) == Approx(leastOver(sets, loss)));
    REQUIRE(result.optimality.objective == Approx(-loss(result.tips)));
    REQUIRE(result.optimality.bound == result.optimality.objective);
    REQUIRE(*result.spent == Approx(unit * costOf(result.tips)));
    REQUIRE(*result.spent <= *problem.request.budget * (1 + 1e-15));
  }
}

TEST_CASE(
    "on larger trees a budget agrees with a plain table, and a search cut short has a bound") {
  Random random(2);
  int cutShort = 0;
  for (int round = 0; round < 60; ++round) {
    const Tree tree = randomTree(random, 150, static_cast<testing::Lengths>(round % 3));
    std::vector<int> costs(tree.tipCount());
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      // Costs that follow the lengths make many sets nearly as good as each other.
      costs[tip] = 1 + (round % 4 == 0 ? static_cast<int>(9 * tree.length(tree.tipNode(tip)))
                                       : random.below(20));
    }
    const int most = 30 + random.below(300);
    const Case problem = withBudget(tree, {costs.begin(), costs.end()}, most, random.coin());
    const double best = std::ranges::max(naiveKnapsack(tree, costs, most, problem.isRooted()));
    const Plan plan(tree, problem.request);
    const Optimality optimality = optimise(plan, ignoreProgress).optimality;
    CAPTURE(round);
    REQUIRE(optimality.objective == Approx(best).epsilon(1e-10));
    REQUIRE(optimality.bound == optimality.objective);

    const Purse purse = purseOf(plan, most);
    const AffordableSet hasty =
        budgetMaxPd(tree, plan.pdKind(), plan.candidates, purse, ignoreProgress, 100);
    REQUIRE(purse.cost(hasty.tips) <= purse.budget());
    REQUIRE(hasty.bound >= best * (1 - 1e-10));
    REQUIRE(hasty.pd > 0.8 * best);
    cutShort += hasty.pd < hasty.bound ? 1 : 0;
  }
  CHECK(cutShort > 30);
}

TEST_CASE("amounts add up as written, and money is not spent for nothing") {
  const Tree tree = parse("(a:1,b:2,c:2.5,d:0);");
  const Optimum exact = solved(withBudget(tree, {0.1, 0.2, 0.3, 0}, 0.3));
  CHECK(exact.tips == Set{0, 1});
  CHECK(exact.spent == 0.3);
  CHECK(solved(withBudget(tree, {1250.5, 1250.5, 2000, 1}, 2500.99)).tips == Set{2});
  CHECK(solved(withBudget(tree, {1, 1, 1, 1}, 1e300)).tips == Set{0, 1, 2});
  CHECK(solved(withBudget(tree, {1.0 / 3, 1, 1, 1}, 1.0 / 3)).tips == Set{0});
}

// A tip of the first group costs k + 1 and one of the second k + 2. Then the total that the
// quotas lead to can be made in no other way.
TEST_CASE("on larger trees, max-pd with quotas agrees with a table over both groups' counts") {
  Random random(3);
  for (int round = 0; round < 60; ++round) {
    Case problem{randomTree(random, 200, static_cast<testing::Lengths>(round % 3)), {}};
    auto& [tree, request] = problem;
    const int k = 4 + random.below(10);
    const int first = 1 + random.below(k - 1);
    request.method = "max-pd";
    request.lengths = "given";
    request.kernel = random.coin() ? "lengths" : "unrooted";
    request.k = k;
    request.groups.groups = {{"first", first, first}, {"second", {}, {}}};
    std::vector<int> costs;
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      const bool isFirst = tip < k || random.below(8) == 0;
      request.groups.groupOfTip.push_back(isFirst ? 0 : 1);
      costs.push_back(isFirst ? k + 1 : k + 2);
    }
    const int total = (k + 1) * first + (k + 2) * (k - first);
    CAPTURE(round);
    REQUIRE(solved(problem).optimality.objective ==
            Approx(naiveKnapsack(tree, costs, total, problem.isRooted())[total]).epsilon(1e-10));
  }
}
