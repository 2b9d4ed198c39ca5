#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/conservation/distinctiveness.hpp"
#include "core/requests/context.hpp"
#include "core/sampling/shares.hpp"
#include "core/tree/lengths.hpp"
#include "tests/core/support/trees.hpp"

namespace phylodpp::testing {
namespace {

using Catch::Approx;

// The length of the branches above the tips in `mask`, without the root's own.
double rootedPdOf(const Tree& tree, unsigned mask) {
  double pd = 0;
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    const unsigned below = ((1U << tree.tipsUnder(node)) - 1) << tree.firstTip(node);
    pd += (mask & below) != 0 ? tree.length(node) : 0;
  }
  return pd;
}

// Over every way that the tips in `present` may survive, where those in `saved` are sure to.
double naiveExpectedLoss(const Tree& tree, const std::vector<double>& risks, unsigned present,
                         unsigned saved) {
  double loss = 0;
  for (unsigned alive = 0; alive < 1U << tree.tipCount(); ++alive) {
    double chance = 1;
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip)
      chance *= ((alive >> tip) & 1U) != 0 ? 1 - risks[tip] : risks[tip];
    loss += chance * (rootedPdOf(tree, present) - rootedPdOf(tree, (alive | saved) & present));
  }
  return loss;
}

}  // namespace

TEST_CASE("distinctiveness and expected loss equal their definitions") {
  Random random(15);
  for (int round = 0; round < 60; ++round) {
    const Tree tree = randomTree(random, 2 + random.below(7),
                                 round % 2 == 0 ? Lengths::positive : Lengths::someZero);
    std::vector<double> risks;
    std::vector<bool> takesPart;
    unsigned present = 0;
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      risks.push_back(random.below(5) == 0 ? 0 : random.uniform());
      takesPart.push_back(tip == 0 || random.below(4) > 0);
      present |= (takesPart.back() ? 1U : 0U) << tip;
    }
    const double whole = naiveExpectedLoss(tree, risks, present, 0);
    CHECK(expectedLossTree(tree, risks, takesPart).lengthSummary().totalAsWritten ==
          Approx(whole).margin(1e-12));
    const std::vector<double> edge2 = edge2Scores(tree, risks, takesPart);
    const std::vector<double> portions = fairProportions(tree, takesPart);
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      if (!takesPart[tip]) {
        CHECK((std::isnan(edge2[tip]) && std::isnan(portions[tip])));
        continue;
      }
      CHECK(edge2[tip] ==
            Approx(whole - naiveExpectedLoss(tree, risks, present, 1U << tip)).margin(1e-12));
      double portion = 0;
      for (NodeId node = tree.tipNode(tip); node != rootNode; node = tree.parent(node)) {
        const auto first = takesPart.begin() + tree.firstTip(node);
        portion += tree.length(node) / std::count(first, first + tree.tipsUnder(node), true);
      }
      CHECK(portions[tip] == Approx(portion).margin(1e-12));
    }
  }
}

TEST_CASE("a focal tip's context is its nearest tips") {
  Random random(12);
  for (int round = 0; round < 300; ++round) {
    const Tree tree =
        round % 10 == 0 ? bushes(random, 40)
                        : randomTree(random, 3 + random.below(30), static_cast<Lengths>(round % 3));
    const std::vector<TipIndex> focal{static_cast<TipIndex>(random.below(tree.tipCount()))};
    const auto distanceTo = [&](TipIndex tip) {
      return naiveDistance(tree, tree.tipNode(focal[0]), tree.tipNode(tip));
    };
    const double reach =
        random.coin() ? std::numeric_limits<double>::infinity() : 5 * random.uniform();
    std::vector<TipIndex> others;
    std::vector<double> expected;
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      if (tip == focal[0] || random.below(4) == 0) continue;
      others.push_back(tip);
      if (distanceTo(tip) <= reach) expected.push_back(distanceTo(tip));
    }
    const auto count = static_cast<TipIndex>(random.below(8));
    std::ranges::sort(expected);
    expected.resize(std::min<std::size_t>(count, expected.size()));

    const std::vector<TipIndex> context = contextOf(tree, focal, others, count, reach);
    CHECK(std::ranges::includes(others, context));
    std::vector<double> found;
    found.reserve(context.size());
    for (const TipIndex tip : context) found.push_back(distanceTo(tip));
    std::ranges::sort(found);
    REQUIRE(found.size() == expected.size());
    for (std::size_t place = 0; place < found.size(); ++place)
      CHECK(found[place] == Approx(expected[place]));
  }
}

TEST_CASE("shares leave room for exactly k, and no group gains while another is short") {
  Random random(7);
  for (int round = 0; round < 500; ++round) {
    std::vector<double> shares;
    std::vector<TipIndex> least;
    std::vector<TipIndex> most;
    for (int group = 1 + random.below(8); group > 0; --group) {
      shares.push_back(round % 2 == 0 ? 1 : 0.01 + random.uniform());
      least.push_back(random.below(3) == 0 ? random.below(4) : 0);
      most.push_back(least.back() + random.below(12));
    }
    const auto total = [](const std::vector<TipIndex>& counts) {
      return std::reduce(counts.begin(), counts.end());
    };
    const TipIndex k = total(least) + random.below(total(most) - total(least) + 1);
    std::vector<TipIndex> min = least;
    std::vector<TipIndex> max = most;
    narrowToShares(shares, k, min, max);
    CHECK((total(min) <= k && k <= total(max)));
    for (std::size_t group = 0; group < shares.size(); ++group) {
      CHECK((least[group] <= min[group] && max[group] <= std::min(most[group], min[group] + 1)));
      for (std::size_t other = 0; other < shares.size(); ++other) {
        if (min[group] > least[group] && max[other] < most[other])
          CHECK(min[group] / shares[group] <= max[other] / shares[other] + 1e-5);
      }
    }
  }
}

TEST_CASE("even dates put every tip 1 from the root, with the forks spread evenly") {
  const Tree tree = measured(parse("(((A,B),C),D);"), phylodpp::Lengths::even);
  const std::vector<double> thirds{0, 1, 1, 1, 1, 2, 3};
  for (NodeId node = 0; node < tree.nodeCount(); ++node)
    CHECK(tree.length(node) == Approx(thirds[node] / 3));
  Random random(3);
  for (int round = 0; round < 20; ++round) {
    const Tree dated = measured(randomTree(random, 30, Lengths::none), phylodpp::Lengths::even);
    for (const NodeId tip : dated.tips()) CHECK(naiveDistance(dated, rootNode, tip) == Approx(1));
  }
  CHECK(defaultLengths(parse("((A,B)1:0.5,(C,D)1:2);")) == phylodpp::Lengths::even);
  CHECK(defaultLengths(parse("((A:0,B:0):0.5,C:0);")) == phylodpp::Lengths::given);
}

}  // namespace phylodpp::testing
