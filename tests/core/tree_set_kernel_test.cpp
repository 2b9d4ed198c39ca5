#include "core/kernels/tree_set_kernel.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <numeric>

#include "core/kernels/tree_space.hpp"
#include "core/tree/tree_builder.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;
using Catch::Matchers::StartsWith;

namespace {

using Features = std::map<std::vector<int>, double>;

TreeSet setOf(const std::vector<std::string>& newicks) {
  TreeSet trees;
  for (const std::string& newick : newicks) trees.add(parse(newick), trees.size() + 1);
  return trees;
}

// For each taxon, whether it is on taxon 0's side.
Features splitLengths(const TreeSet::Member& member) {
  const Tree& tree = member.tree;
  Features features;
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    if (tree.tipsUnder(node) == tree.tipCount()) continue;
    std::vector<int> side(tree.tipCount());
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      side[member.taxa[tip]] = tree.contains(node, tree.tipNode(tip)) ? 1 : 0;
    }
    const int first = side[0];
    for (int& each : side) each = each == first ? 1 : 0;
    features[side] += tree.length(node);
  }
  return features;
}

Features innerSplits(const TreeSet::Member& member) {
  Features features;
  for (const auto& [side, length] : splitLengths(member)) {
    const int size = std::reduce(side.begin(), side.end());
    if (size > 1 && size < std::ssize(side) - 1) features[side] = 1;
  }
  return features;
}

constexpr double lambda = 0.3;

Features paths(const TreeSet::Member& member) {
  Features features;
  for (const auto& [side, length] : splitLengths(member)) {
    for (const auto& pair : allSubsets(member.tree.tipCount(), 2)) {
      if (side[pair[0]] != side[pair[1]]) features[pair] += 1 - lambda + lambda * length;
    }
  }
  return features;
}

Features kendallColijn(const TreeSet::Member& member) {
  const Tree& tree = member.tree;
  Features features;
  for (TipIndex a = 0; a < tree.tipCount(); ++a) {
    features[{member.taxa[a]}] = 1 - lambda + lambda * tree.length(tree.tipNode(a));
    for (TipIndex b = 0; b < tree.tipCount(); ++b) {
      if (member.taxa[a] >= member.taxa[b]) continue;
      const NodeId ancestor = naiveCommonAncestor(tree, tree.tipNode(a), tree.tipNode(b));
      features[{member.taxa[a], member.taxa[b]}] =
          (1 - lambda) * tree.depth(ancestor) + lambda * naiveDistance(tree, rootNode, ancestor);
    }
  }
  return features;
}

void checkProducts(const Eigen::MatrixXd& matrix, const TreeSet& trees,
                   Features (*featuresOf)(const TreeSet::Member&)) {
  std::vector<Features> all;
  for (const auto& member : trees.members()) all.push_back(featuresOf(member));
  for (int a = 0; a < trees.size(); ++a) {
    for (int b = 0; b < trees.size(); ++b) {
      double product = 0;
      for (const auto& [key, value] : all[a])
        product += all[b].contains(key) ? value * all[b][key] : 0;
      REQUIRE(matrix(a, b) == Approx(product).epsilon(1e-11));
    }
  }
}

// A random tree with its tips' names shuffled.
Tree shuffledTree(Random& random, int tips) {
  const Tree shape = randomTree(random, tips, Lengths::positive);
  std::vector<int> names(tips);
  std::iota(names.begin(), names.end(), 0);
  random.shuffleFront(std::span(names), tips);
  TreeBuilder builder;
  for (NodeId node = 0; node < shape.nodeCount(); ++node) {
    while (builder.current() != shape.parent(node)) builder.close();
    builder.open();
    builder.setLength(shape.length(node));
    if (shape.isTip(node)) builder.setLabel(std::to_string(names[shape.firstTip(node)]));
  }
  return std::move(builder).finish();
}

}  // namespace

TEST_CASE("tree kernels equal the products of their features") {
  Random random(1);
  for (const int tips : {2, 4, 5, 6, 9, 14}) {
    TreeSet trees;
    while (trees.size() < 8) trees.add(shuffledTree(random, tips), trees.size() + 1);
    checkProducts(splitMatrix(trees), trees, innerSplits);
    checkProducts(branchScoreMatrix(trees), trees, splitLengths);
    checkProducts(pathMatrix(trees, lambda), trees, paths);
    checkProducts(kendallColijnMatrix(trees, lambda), trees, kendallColijn);
  }
  TreeSet wide;
  while (wide.size() < 3) wide.add(shuffledTree(random, 300), wide.size() + 1);
  checkProducts(branchScoreMatrix(wide), wide, splitLengths);
}

TEST_CASE("tree kernels name the tree whose tips differ") {
  CHECK_THROWS_WITH(setOf({"(A,B,C);", "(A,B,D);"}), StartsWith("Tree 2 has an extra tip"));
  CHECK_THROWS_WITH(setOf({"(A,B,C);", "(A,B);"}), StartsWith("Tree 2 lacks the tip"));
  CHECK_THROWS_WITH(setOf({"(A,B,A);"}), StartsWith("Tree 1 has two tips called"));
  CHECK_THROWS_WITH(branchScoreMatrix(setOf({"(A,B,C);"})), StartsWith("Tree 1 has no branch"));
}

TEST_CASE("tree space holds every binary topology") {
  const TreeSpace space = treeSpaceOf(setOf({"(((A,B),(C,D)),((E,F),(G,H)));"}));
  CHECK(space.graph.vertexCount == 10'395);
  CHECK(space.graph.edges.size() == 51'975);
  CHECK_THROWS_WITH(treeSpaceOf(setOf({"(A,B,C,D);"})), StartsWith("Tree 1 has a polytomy"));
}

TEST_CASE("tree space diffuses by its closed form on four taxa") {
  const TreeSet trees = setOf({"((A,B),(C,D));", "((A,C),B,D);", "(D,(C,(B,A)));"});
  for (const double time : {0.01, 0.7, 100.0}) {
    const Eigen::MatrixXd matrix = nniDiffusionMatrix(trees, time);
    CHECK(matrix(0, 2) == Approx((1 + 2 * std::exp(-3 * time)) / 3).epsilon(1e-12));
    CHECK(matrix(0, 1) == Approx((1 - std::exp(-3 * time)) / 3).epsilon(1e-12));
  }
}
