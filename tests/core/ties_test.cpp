#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <set>

#include "core/runs/optimiser.hpp"
#include "tests/core/support/optima.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;

namespace {

const std::array<std::string, 4> methods{"max-pd", "medoids", "balanced", "cover"};

// A problem, and all of its best sets by enumeration.
struct Tied : Case {
  std::set<Set> best;
  Request open;  // as the method takes it

  Optimum solved() const { return optimise(Plan(tree, open), ignoreProgress); }
};

Tied tiedCase(Random& random, int round, bool withQuotas) {
  const std::string& method = methods[round / 5 % 4];
  Tied made{randomCase(random, round, method, false), {}, {}};
  Request& request = made.request;
  if (method == "cover" || (method != "max-pd" && random.below(3) == 0)) {
    request.radius = 0.5 * (1 + random.below(4));
    request.tips.ignoreExcluded = true;
  }
  if (withQuotas && method != "cover") addTightQuotas(random, made);
  made.open = request;
  if (method == "cover") {
    made.open.k.reset();
    request.k = made.solved().optimality.objective;
  }
  std::optional<Trade> trade;
  if (method == "balanced") trade = tradeOf(Plan(made.tree, request), ignoreProgress);
  const auto loss = [&](const Set& set) {
    const double pd = naivePd(made.tree, set, made.isRooted());
    const double cost = naiveCost(made.tree, request, set);
    return trade ? trade->shortfall(0.5, cost, pd) : method == "max-pd" ? -pd : cost;
  };
  const std::vector<Set> sets = allowedSets(made.tree, request);
  const double reached = loss(made.solved().tips);
  for (const Set& set : sets) {
    if (std::abs(loss(set) - reached) < 1e-9) made.best.insert(set);
  }
  return made;
}

std::set<Set> setsOf(const Optimum& result, std::size_t draws) {
  std::set<Set> sets;
  const auto k = static_cast<std::ptrdiff_t>(result.tips.size() / draws);
  for (auto first = result.tips.begin(); first != result.tips.end(); first += k)
    sets.emplace(first, first + k);
  return sets;
}

}  // namespace

TEST_CASE("every alternative is as good as its pick, and max-pd misses none") {
  Random random(1);
  std::map<std::string, std::pair<int, int>> foundOfAll;
  for (int round = 0; round < 1600; ++round) {
    const Tied problem = tiedCase(random, round, round >= 1000);
    const Optimum result = problem.solved();
    const auto alternatives = alternativesOf(Plan(problem.tree, problem.open), result.tips, 100);
    CAPTURE(round, problem.open.method);
    for (std::size_t pick = 0; pick < result.tips.size(); ++pick) {
      Set all;
      for (TipIndex tip = 0; tip < problem.tree.tipCount(); ++tip) {
        Set swapped = result.tips;
        swapped[pick] = tip;
        std::ranges::sort(swapped);
        if (tip != result.tips[pick] && problem.best.contains(swapped)) all.push_back(tip);
      }
      REQUIRE(std::ranges::includes(all, alternatives[pick]));
      if (problem.open.method == "max-pd") REQUIRE(alternatives[pick] == all);
      foundOfAll[problem.open.method].first += alternatives[pick].empty() ? 0 : 1;
      foundOfAll[problem.open.method].second += all.empty() ? 0 : 1;
    }
    REQUIRE(result.tiedPicks == std::ranges::count(alternatives, false, &Set::empty));
  }
  for (const auto& [method, counts] : foundOfAll) {
    CAPTURE(method);
    CHECK(counts.first > counts.second / 4);
  }
}

TEST_CASE("draws are best sets, reach all of those, and begin with the seedless answer") {
  Random random(2);
  int withChoice = 0;
  for (int round = 0; round < 300; ++round) {
    const bool withQuotas = round >= 200;
    Tied problem = tiedCase(random, round, withQuotas);
    const Set single = problem.solved().tips;
    problem.open.seed = round + 1;
    problem.open.draws = problem.best.size() <= 6 ? 150 : 10;
    const Optimum result = problem.solved();
    const std::set<Set> drawn = setsOf(result, static_cast<std::size_t>(problem.open.draws));
    CAPTURE(round, problem.open.method);
    REQUIRE(Set(result.tips.begin(), result.tips.begin() + std::ssize(single)) == single);
    REQUIRE(std::ranges::includes(problem.best, drawn));
    if (problem.best.size() > 6 || (withQuotas && problem.open.method != "max-pd")) continue;
    REQUIRE(drawn == problem.best);
    withChoice += drawn.size() > 1 ? 1 : 0;
  }
  CHECK(withChoice > 50);
}

TEST_CASE("a preference picks the best set whose tips rank highest") {
  Random random(3);
  for (int round = 0; round < 600; ++round) {
    const bool withQuotas = round >= 400;
    Tied problem = tiedCase(random, round, withQuotas);
    std::vector<double>& ranks = problem.open.ranks;
    for (TipIndex tip = 0; tip < problem.tree.tipCount(); ++tip) ranks.push_back(tip);
    random.shuffleFront(std::span(ranks), problem.tree.tipCount());
    const auto demerit = [&](const Set& set) {
      double sum = 0;
      for (const TipIndex tip : set) sum -= ranks[tip];
      return sum;
    };
    const Set tips = problem.solved().tips;
    CAPTURE(round, problem.open.method);
    REQUIRE(problem.best.contains(tips));
    if (withQuotas && problem.open.method != "max-pd") continue;
    REQUIRE(demerit(tips) == leastOver({problem.best.begin(), problem.best.end()}, demerit));
  }
}

TEST_CASE("the rounding of a dated tree hides no tie, and a long stem makes none") {
  const auto tiedOn = [](const std::string& newick) {
    Request request;
    request.method = "max-pd";
    request.kernel = "lengths";
    request.k = 1;
    request.draws = 60;
    const Optimum result = optimise(Plan(parse(newick), request), ignoreProgress);
    return std::pair(*result.tiedPicks, setsOf(result, 60).size());
  };
  CHECK(tiedOn("((a:3.333333,b:3.333333):6.666666,c:10);") == std::pair(1, std::size_t{3}));
  CHECK(tiedOn("((a:3.3,b:3.3):6.6,c:10);") == std::pair(0, std::size_t{1}));
  CHECK(tiedOn("((a:0.001,b:0.002,c:0.003):1000);") == std::pair(0, std::size_t{1}));
}

TEST_CASE("a tip of weight 0 is not picked beside an identical one with weight") {
  for (const std::string method : {"medoids", "balanced"}) {
    Request request;
    request.method = method;
    request.k = 2;
    request.tips.weights = {0, 1, 0, 0, 2, 5};
    const Tree tree = parse("((a:0,b:0):1,(c:0,(d:0,e:0):0,f:0):2);");
    CHECK(optimise(Plan(tree, request), ignoreProgress).tips == Set{1, 5});
  }
}
