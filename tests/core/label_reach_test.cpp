#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/learning/label_reach.hpp"
#include "core/learning/svm.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

namespace {

std::vector<std::int32_t> randomLabels(Random& random, const Tree& tree) {
  std::vector<std::int32_t> labels(tree.tipCount());
  for (std::size_t tip = 2; tip < labels.size(); ++tip) labels[tip] = random.coin() ? 1 : noLabel;
  return labels;
}

}  // namespace

TEST_CASE("paths to the nearest other label equal a search of all pairs") {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const Tree tree = randomTree(random, 2 + random.below(25), Lengths::someZero);
    const std::vector<std::int32_t> labels = randomLabels(random, tree);
    const std::vector<double> paths = pathsToOtherLabels(tree, labels);
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      double least = INFINITY;
      for (TipIndex other = 0; other < tree.tipCount(); ++other) {
        if (other == tip || labels[other] == noLabel) continue;
        least = std::min(least, naiveDistance(tree, tree.tipNode(tip), tree.tipNode(other)));
      }
      CHECK(paths[tip] == Approx(least).margin(1e-12));
    }
  }
}

TEST_CASE("a block holds at most a fifth of the labels, and splits no clade that would fit") {
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    const Tree tree = randomTree(random, 2 + random.below(80), Lengths::none);
    const std::vector<std::int32_t> labels = randomLabels(random, tree);
    const std::vector<std::int32_t> blocks = cladeBlocks(tree, labels);
    const auto labelledIn = [&](TipIndex first, TipIndex count) {
      return count - std::count(labels.begin() + first, labels.begin() + first + count, noLabel);
    };
    const auto room = (labelledIn(0, tree.tipCount()) + 4) / 5;
    std::vector<int> sizes(blocks.back() + 1);
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      sizes.at(blocks[tip]) += labels[tip] == noLabel ? 0 : 1;
    }
    CHECK(std::ranges::max(sizes) <= room);
    CHECK(std::ranges::min(sizes) > 0);
    for (NodeId node = 0; node < tree.nodeCount(); ++node) {
      const TipIndex first = tree.firstTip(node);
      if (labelledIn(first, tree.tipsUnder(node)) > room) continue;
      CHECK(blocks[first] == blocks[first + tree.tipsUnder(node) - 1]);
    }
  }
}

TEST_CASE("the sign test is the tail of the binomial") {
  CHECK(signTest(0, 0) == 1);
  CHECK(signTest(5, 0) == Approx(1.0 / 32));
  CHECK(signTest(8, 2) == Approx(56.0 / 1024));
  CHECK(signTest(2001, 2000) == Approx(0.5));
}
