#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "core/formats/newick_writer.hpp"
#include "core/tree/prune.hpp"
#include "core/tree/span.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;

TEST_CASE("a tree knows its clades") {
  const Tree tree = parse(paperTree);
  CHECK(tree.tipCount() == 7);
  CHECK(tree.nodeCount() == 12);
  CHECK(tree.height() == 4);
  CHECK(tree.label(2) == "3");
  CHECK(tree.tipsUnder(2) == 3);
  CHECK(tree.tipName(4) == "E");
  CHECK(tree.parent(tree.tipNode(4)) == rootNode);
}

TEST_CASE("pruning keeps the names and the distances between picks") {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const Tree tree = randomTree(random, 7, static_cast<Lengths>(round % 3));
    for (const auto& tips : allSubsets(7, 1 + round % 4)) {
      const std::vector<NodeId> nodes = tipNodes(tree, tips);
      const Tree pruned = parse(writeNewick(prune(tree, nodes)));
      REQUIRE(pruned.tipCount() == std::ssize(tips));
      // Where all that is left has length 0, branches count as 1 again.
      if (pruned.hasUsableLengths() != tree.hasUsableLengths()) continue;
      for (TipIndex tip = 0; tip < pruned.tipCount(); ++tip) {
        REQUIRE(pruned.tipName(tip) == tree.label(nodes[tip]));
        REQUIRE(naiveDistance(pruned, pruned.tipNode(0), pruned.tipNode(tip)) ==
                Catch::Approx(naiveDistance(tree, nodes[0], nodes[tip])));
      }
    }
  }
}
