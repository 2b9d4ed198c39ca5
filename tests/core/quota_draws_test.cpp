#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numeric>

#include "core/base/text.hpp"
#include "core/runs/diagnostics.hpp"
#include "core/runs/drawing.hpp"
#include "core/runs/live_chain.hpp"
#include "core/runs/sample.hpp"
#include "core/sampling/pooled_chain.hpp"
#include "core/sampling/quota_exact.hpp"
#include "tests/core/support/law.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

namespace {

Request requestFor(const std::string& law, int k, int draws) {
  Request request;
  const bool isMethod = law == "spread" || law == "uniform";
  request.method = isMethod ? law : "chain";
  if (!isMethod) request.kernel = law;
  request.k = k;
  request.draws = draws;
  return request;
}

void limitEach(Request& request, std::vector<std::int32_t> groupOfTip, double min, double max) {
  request.groups.groups.assign(std::ranges::max(groupOfTip) + 1, {"group", min, max});
  request.groups.groupOfTip = std::move(groupOfTip);
}

// Limits around the counts of a random set, so that they can be met. Many leave no slack.
void addRandomRules(Request& request, const Tree& tree, Random& random) {
  GroupRules& rules = request.groups;
  const int groups = 2 + random.below(3);
  rules.groups.assign(groups, {"group", 0, 0});
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip)
    rules.groupOfTip.push_back(random.below(groups));
  Set tips(tree.tipCount());
  std::iota(tips.begin(), tips.end(), 0);
  random.shuffleFront(std::span(tips), tree.tipCount());
  for (const TipIndex tip : std::span(tips).first(static_cast<int>(*request.k)))
    ++*rules.groups[rules.groupOfTip[tip]].min;
  const bool isTight = random.coin();
  for (GroupRule& group : rules.groups) {
    group.max = *group.min + (isTight ? 0 : random.below(3));
    group.min = std::max(0.0, *group.min - (isTight ? 0 : random.below(2)));
  }
  if (random.below(3) == 0) request.tips = {{tips.front()}, {tips.back()}, {}};
  if (request.method == "uniform" || random.coin()) return;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip)
    request.tips.weights.push_back(std::pow(10, 6 * random.uniform()));
}

// Tip i of cluster c is in group (c + i) % count. The tips of a cluster are identical, so with one
// pick a group the likely sets are the two perfect matchings of a ring. No few swaps join them.
std::pair<Tree, Request> ring(int count, const std::string& law, double weight) {
  std::string newick;
  std::vector<std::int32_t> groups;
  Request request = requestFor(law, count, 1);
  for (int cluster = 0; cluster < count; ++cluster) {
    newick += concat(cluster > 0 ? ',' : '(', "(a", cluster, ":0,b", cluster, ":0):1");
    groups.insert(groups.end(), {cluster, (cluster + 1) % count});
    request.tips.weights.insert(request.tips.weights.end(), {cluster == 0 ? weight : 1, 1});
  }
  limitEach(request, groups, 1, 1);
  return {parse(newick + ");"), request};
}

std::vector<double> frequencies(const Tree& tree, const Request& request, bool byChain) {
  const Sample result = sample(Plan(tree, request), false);
  REQUIRE(result.steps.has_value() == byChain);
  std::vector<double> found(tree.tipCount());
  for (const TipIndex tip : result.tips) found[tip] += 1 / request.draws;
  return found;
}

}  // namespace

TEST_CASE("under quotas, listing, rejection and both chains all follow the enumerated law") {
  const std::string name = GENERATE("spread", "unrooted", "lengths", "normalized", "diffusion");
  Random random(name.size());
  int byRejection = 0;
  for (int round = 0; round < 16; ++round) {
    const Tree tree = randomTree(
        random, 8, round % 2 == 0 ? testing::Lengths::someZero : testing::Lengths::positive);
    Request request = requestFor(name, 2 + random.below(4), 2000);
    addRandomRules(request, tree, random);
    if (name != "spread" && round % 4 >= 2) request.strength = round % 8 < 4 ? 0.5 : 8;
    // The oracle for `lengths` only comes near the limit that zero lengths call for.
    if (name == "lengths" && round % 2 == 0) request.tips.weights.clear();
    CAPTURE(name, round, *request.k);
    const Law law = naiveLaw(tree, request);
    const Plan plan(tree, request);
    const Sample listed = sample(plan, false);
    CHECK_FALSE(listed.steps.has_value());
    CHECK(chiSquareScore(law, listed.tips) < chiSquareLimit);

    const OpenGroups open(plan.tree, plan.candidates, plan.quotas, plan.k);
    if (plan.strength == 1 && !drawsFromMatrix(plan) && open.places() > 0) {
      if (const auto sampler = rejectionSampler(open, GroupTilt(networkOf(plan), open))) {
        ++byRejection;
        CHECK(chiSquareScore(law, drawMany(*sampler, random, 2000)) < chiSquareLimit);
      }
      // So small a pool leaves most tips out.
      PooledChain pooled(open, GroupTilt(networkOf(plan), open), 0, 1);
      pooled.restart(random);
      Set seen;
      for (int look = 0; look < 300; ++look) {
        pooled.advance(400, random);
        Set members = pooled.members();
        std::ranges::sort(members);
        seen.insert(seen.end(), members.begin(), members.end());
      }
      CHECK(chiSquareScore(law, seen) < chiSquareLimit);
    }

    request.steps = 600;
    request.draws = 400;
    CHECK(chiSquareScore(law, sample(Plan(tree, request), false).tips) < chiSquareLimit);
  }
  CHECK((name == "diffusion" || byRejection >= 6));
}

TEST_CASE("uniform draws under quotas are exact") {
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    const Tree tree = randomTree(random, 10, testing::Lengths::none);
    Request request = requestFor("uniform", 2 + random.below(6), 2000);
    addRandomRules(request, tree, random);
    Law law;
    const std::vector<Set> sets = allowedSets(tree, request);
    for (const Set& set : sets) law[set] = 1.0 / static_cast<double>(sets.size());
    const Sample result = sample(Plan(tree, request), false);
    CAPTURE(round);
    CHECK_FALSE(result.steps.has_value());
    CHECK(chiSquareScore(law, result.tips) < chiSquareLimit);
  }
}

TEST_CASE("uniform draws give a small group its hypergeometric share above a minimum") {
  Random random(5);
  const Tree tree = randomTree(random, 2000, testing::Lengths::none);
  Request request = requestFor("uniform", 200, 4000);
  std::vector<std::int32_t> groups(2000, 1);
  std::fill_n(groups.begin(), 50, 0);
  limitEach(request, groups, 8, 200);
  double mass = 1;
  double total = 0;
  double mean = 0;
  for (int count = 8; count <= 50; ++count) {
    total += mass;
    mean += mass * count;
    mass *= (50.0 - count) / (count + 1) * (200 - count) / (1950 - 200 + count + 1);
  }
  const std::vector<double> found = frequencies(tree, request, false);
  CHECK(std::accumulate(found.begin(), found.begin() + 50, 0.0) ==
        Approx(mean / total).margin(0.07));
}

TEST_CASE("the chain passes between sets that only a long relay joins") {
  auto [tree, request] = ring(12, GENERATE("spread", "unrooted"), 3);
  request.draws = 200;
  request.steps = 20'000;
  const std::vector<double> found = frequencies(tree, request, true);
  CHECK(found[0] == Approx(0.75).margin(0.11));
  CHECK(found[10] == Approx(found[0]));
}

TEST_CASE("a high strength finds the likeliest set under quotas") {
  const Tree tree =
      parse("((t0:0.059,t1:0.334):1.174,(t2:0.906,(t3:0.371,t4:0.815,t5:0.175):0.472):0.792);");
  Request request = requestFor("unrooted", 3, 200);
  request.strength = 64;
  limitEach(request, {1, 0, 1, 1, 0, 2}, 1, 3);
  const double expected = naiveLaw(tree, request).at({1, 2, 5});
  CHECK(expected > 0.9);
  const bool byChain = GENERATE(false, true);
  if (byChain) request.steps = 1000;
  const std::vector<double> found = frequencies(tree, request, byChain);
  CHECK(std::min(found[1], found[2]) == Approx(expected).margin(0.04));
}

TEST_CASE("on a larger tree the chain's tip frequencies are those of exact draws") {
  Random random(3);
  const Tree tree = randomTree(random, 150, testing::Lengths::someZero);
  Request request = requestFor(GENERATE("spread", "unrooted"), 45, 3000);
  std::vector<std::int32_t> groups;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    groups.push_back(random.below(7) % 5 % 3);
    request.tips.weights.push_back(std::pow(10, 6 * random.uniform()));
  }
  limitEach(request, groups, 15, 15);
  const std::vector<double> exact = frequencies(tree, request, false);
  request.steps = 20'000;
  request.draws = 150;
  const std::vector<double> chain = frequencies(tree, request, true);
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    const double deviation = std::sqrt((exact[tip] * (1 - exact[tip]) + 0.01) / 140);
    CHECK(chain[tip] == Approx(exact[tip]).margin(4.5 * deviation));
  }
}

TEST_CASE("many tight groups go to the chain, which meets them and can be watched") {
  Random random(4);
  const Tree tree = randomTree(random, 3000, testing::Lengths::positive);
  Request request = requestFor("spread", 120, 1);
  std::vector<std::int32_t> groups(tree.tipCount());
  for (std::int32_t& group : groups) group = random.below(60);
  limitEach(request, groups, 0, 2);
  const Sample result = sample(Plan(tree, request), false);
  std::vector<int> counts(60);
  for (const TipIndex tip : result.tips) ++counts[groups[tip]];
  CHECK(counts == std::vector<int>(60, 2));

  LiveChain chain(tree, request);
  chain.advance(777);
  CHECK(chain.advance(static_cast<std::int64_t>(result.steps.value()) - 777).members ==
        result.tips);
  request.draws = 4;
  const Diagnostics found = diagnose(tree, request);
  CAPTURE(found.rHat, found.tipRHat, found.effectiveSize);
  CHECK(found.verdict == "mixed");
}

TEST_CASE("diagnose sees separate modes that have equal determinants") {
  auto [tree, request] = ring(24, "unrooted", 1);
  request.draws = 8;
  request.steps = 40'000;
  const Diagnostics found = diagnose(tree, request);
  CHECK(found.verdict == "separate-modes");
  CHECK(found.stuckTips.size() == 48);
  CHECK(found.tipRHat > 2);
}
