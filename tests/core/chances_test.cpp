#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numeric>

#include "core/runs/chances.hpp"
#include "core/runs/diagnostics.hpp"
#include "core/runs/sample.hpp"
#include "core/sampling/convergence.hpp"
#include "tests/core/support/law.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

TEST_CASE("probabilities agree with enumeration") {
  Random random(1);
  for (int round = 0; round < 216; ++round) {
    const auto lengths = static_cast<testing::Lengths>(round / 6 % 3);
    const Tree tree = randomTree(random, 4 + random.below(6), lengths);
    Request request;
    request.method = "exact";
    request.kernel = nameOf(static_cast<KernelKind>(round % 6));
    request.k = 1 + random.below(tree.tipCount() - 1);
    if (random.coin()) request.tips = someRules(tree, round, true);
    const Plan plan(tree, request);
    // The oracle only comes near the limit that zero lengths call for.
    const double margin = lengths == testing::Lengths::someZero ? 1e-6 : 1e-11;
    CAPTURE(round, request.kernel, plan.k);

    std::vector<double> expected(tree.tipCount());
    int seen = 0;
    for (const auto& [set, chance] : naiveLaw(tree, request)) {
      for (const TipIndex tip : set) expected[tip] += chance;
      if (seen++ % 7 == 0)
        REQUIRE(std::exp(logSetChance(plan, set)) == Approx(chance).epsilon(0).margin(margin));
    }
    const std::vector<double> chances = tipChances(plan);
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      REQUIRE(chances[tip] == Approx(expected[tip]).epsilon(0).margin(margin));
    }
  }
}

TEST_CASE("the paper's set has probability 55 in 1461, and clades add up their tips") {
  const Tree tree = parse(paperTree);
  Request request;
  request.method = "exact";
  request.k = 4;
  const Plan plan(tree, request);
  CHECK(std::exp(logSetChance(plan, Set{0, 2, 3, 6})) == Approx(55.0 / 1461).epsilon(1e-12));
  const std::vector<double> chances = tipChances(plan);
  const std::vector<CladeCount> clades = cladeCounts(tree, chances);
  REQUIRE(clades.size() == 5);
  CHECK(clades[0].expected == Approx(4));
  CHECK(clades[4].name == "4");
  CHECK(clades[4].expected == Approx(chances[5] + chances[6]));
}

TEST_CASE("on a large tree probabilities sum to k, and exact draws and the chain match them") {
  Random random(2);
  const Tree tree = GENERATE(true, false) ? randomTree(random, 600, testing::Lengths::someZero)
                                          : bushes(random, 600);
  for (const auto& [method, draws] : {std::pair{"exact", 3000}, std::pair{"chain", 60}}) {
    Request request;
    request.method = method;
    request.k = 100;
    request.draws = draws;
    const Plan plan(tree, request);
    const std::vector<double> chances = tipChances(plan);
    CHECK(std::accumulate(chances.begin(), chances.end(), 0.0) == Approx(100).epsilon(1e-11));
    std::vector<double> counts(chances.size());
    for (const TipIndex tip : sample(plan, false).tips) ++counts[tip];
    double squares = 0;
    for (std::size_t tip = 0; tip < chances.size(); ++tip) {
      const double expected = draws * chances[tip];
      squares += std::pow(counts[tip] - expected, 2) / (expected * (1 - chances[tip]));
    }
    CAPTURE(method);
    CHECK(squares / 600 == Approx(1).margin(0.25));
  }
}

TEST_CASE("R-hat and effective size match those of known series") {
  Random random(3);
  // Each value keeps a share of the last, so the effective size is (1 - share) / (1 + share) of
  // all.
  const auto series = [&](double share, double spacing) {
    std::vector<std::vector<double>> traces(4);
    for (int chain = 0; chain < 4; ++chain) {
      double value = 0;
      for (int at = 0; at < 5000; ++at) {
        value = share * value + random.uniform() - 0.5;
        traces[chain].push_back(value + spacing * chain);
      }
    }
    return convergenceOf(traces);
  };
  CHECK(series(0.8, 0).effectiveSize == Approx(20'000.0 / 9).epsilon(0.2));
  CHECK(series(0, 0).rHat == Approx(1).margin(0.01));
  CHECK(series(0, 1).rHat == Approx(std::sqrt(1 + 12 * 10.0 / 7)).epsilon(0.03));
}

TEST_CASE("diagnostics pass the default steps and expose too few") {
  Random random(4);
  const Tree tree = randomTree(random, 2000, testing::Lengths::positive);
  Request request;
  request.method = "chain";
  request.k = 300;
  request.draws = 4;
  const Diagnostics mixed = diagnose(tree, request);
  CHECK(mixed.rHat < 1.1);
  CHECK(std::abs(*mixed.distanceFromExact) < 0.5);
  request.steps = 200;
  const Diagnostics early = diagnose(tree, request);
  CHECK(early.rHat > 1.2);
  CHECK(*early.distanceFromExact < -1);
}

TEST_CASE("lengths of 1e-12 beside 1e5 cost no precision") {
  Random random(5);
  for (int round = 0; round < 60; ++round) {
    const Tree shape = randomTree(random, 7, testing::Lengths::none);
    RawVector<double> lengths(shape.nodeCount());
    for (double& length : lengths) length = (1 + random.below(9)) * (random.coin() ? 1e-12 : 1e5);
    const Tree tree = shape.withLengths(lengths);
    Request request;
    request.method = "chain";
    request.kernel = "unrooted";
    request.k = 3 + round % 4;
    request.draws = 300;
    request.steps = 300;
    CAPTURE(round);
    const Plan plan(tree, request);
    const Law law = naiveLaw(tree, request);
    for (const auto& [set, chance] : law)
      REQUIRE(logSetChance(plan, set) == Approx(std::log(chance)).epsilon(0).margin(1e-6));
    CHECK(chiSquareScore(law, sample(plan, false).tips) < chiSquareLimit);
  }
}

TEST_CASE("a short branch deep in a long ladder keeps its length") {
  const Tree shape = ladder(900);
  RawVector<double> lengths(shape.nodeCount(), 1e5);
  for (NodeId node = 600; node < shape.nodeCount(); ++node) lengths[node] = 1e-12;
  const Tree tree = shape.withLengths(lengths);
  Request request;
  request.method = "exact";
  request.k = 2;
  const Plan plan(tree, request);
  // Two tips have their distance as their determinant.
  CHECK(logSetChance(plan, Set{400, 800}) - logSetChance(plan, Set{400, 401}) ==
        Approx(std::log(402.0 / 3)).epsilon(1e-9));
}
