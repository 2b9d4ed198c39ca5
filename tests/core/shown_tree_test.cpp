#include "core/tree/shown_tree.hpp"

#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <functional>
#include <limits>

#include "core/base/error.hpp"
#include "core/tree/clade_classes.hpp"
#include "core/tree/dating.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

namespace {

using Check = std::function<void(const Tree&, const Arrangement&, const ShownTree&, Random&)>;

void forRandomArrangements(const Check& check) {
  Random random(1);
  for (int round = 0; round < 270; ++round) {
    const Tree tree = randomTree(random, 1 + random.below(25), static_cast<Lengths>(round % 3));
    const int rooting = round / 3 % 3;
    const Arrangement arrangement{
        .midpoint = rooting == 1,
        .outgroup = rooting == 2 ? static_cast<NodeId>(random.below(tree.nodeCount())) : rootNode,
        .order = static_cast<Order>(round / 9 % 3)};
    check(tree, arrangement, ShownTree(tree, arrangement), random);
  }
}

bool holds(const Tree& tree, const Origin& origin, TipIndex tip) {
  return tree.contains(origin.node, tree.tipNode(tip)) != origin.outside;
}

}  // namespace

TEST_CASE("a shown tree has the same tips at the same distances") {
  forRandomArrangements([](const Tree& tree, const Arrangement&, const ShownTree& shown, Random&) {
    const Tree& drawn = shown.tree();
    REQUIRE(drawn.tipCount() == tree.tipCount());
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      REQUIRE(shown.tipAt(shown.rowOf(tip)) == tip);
      REQUIRE(drawn.tipName(shown.rowOf(tip)) == tree.tipName(tip));
      for (TipIndex other = 0; other < tip; ++other) {
        REQUIRE(naiveDistance(drawn, drawn.tipNode(shown.rowOf(tip)),
                              drawn.tipNode(shown.rowOf(other))) ==
                Approx(naiveDistance(tree, tree.tipNode(tip), tree.tipNode(other))).margin(1e-9));
      }
    }
  });
}

TEST_CASE("a shown clade holds the tips of its origin, and every clade's rows are found") {
  forRandomArrangements([](const Tree& tree, const Arrangement&, const ShownTree& shown, Random&) {
    const Tree& drawn = shown.tree();
    for (NodeId node = 0; node < drawn.nodeCount(); ++node) {
      const Origin origin = shown.originOf(node);
      if (origin.outside) REQUIRE(drawn.label(node).empty());
      for (TipIndex row = 0; row < drawn.tipCount(); ++row) {
        REQUIRE(drawn.contains(node, drawn.tipNode(row)) == holds(tree, origin, shown.tipAt(row)));
      }
    }
    for (NodeId node = 0; node < tree.nodeCount(); ++node) {
      const std::vector<RowRange> ranges = shown.rowsOf({node, false});
      REQUIRE(ranges.size() <= 2);
      TipIndex rows = 0;
      for (const auto [top, bottom] : ranges) {
        for (TipIndex row = top; row < bottom; ++row, ++rows) {
          REQUIRE(holds(tree, {node, false}, shown.tipAt(row)));
        }
      }
      REQUIRE(rows == tree.tipsUnder(node));
    }
  });
}

TEST_CASE("a shown tree has the root and the order that were asked for") {
  forRandomArrangements(
      [](const Tree& tree, const Arrangement& asked, const ShownTree& shown, Random&) {
        const Tree& drawn = shown.tree();
        double diameter = 0;
        double height = 0;
        for (const NodeId tip : drawn.tips()) {
          height = std::max(height, naiveDistance(drawn, rootNode, tip));
          for (const NodeId other : drawn.tips()) {
            diameter = std::max(diameter, naiveDistance(drawn, tip, other));
          }
        }
        if (asked.midpoint && diameter > 0) REQUIRE(height == Approx(diameter / 2));
        if (tree.tipsUnder(asked.outgroup) < tree.tipCount()) {
          REQUIRE(shown.originOf(1).node == asked.outgroup);
          REQUIRE(shown.originOf(drawn.end(1)).node == asked.outgroup);
        }
        for (NodeId node = 1; node < drawn.nodeCount() && asked.order != Order::file; ++node) {
          if (!drawn.contains(drawn.parent(node), drawn.end(node))) continue;
          const TipIndex growth = drawn.tipsUnder(drawn.end(node)) - drawn.tipsUnder(node);
          REQUIRE((asked.order == Order::smallFirst ? growth >= 0 : growth <= 0));
        }
      });
  CHECK_THROWS_AS(ShownTree(parse("(A,B);"), {.outgroup = 3}), InputError);
}

TEST_CASE("a deep tree is rerooted without recursion") {
  const Tree tree = ladder(100'000);
  const ShownTree shown(tree, {.midpoint = true, .order = Order::smallFirst});
  CHECK(shown.tree().height() < 0.6 * tree.height());
}

TEST_CASE("a clade has a class only if all its tips have it") {
  forRandomArrangements(
      [](const Tree& tree, const Arrangement&, const ShownTree& shown, Random& random) {
        std::vector<std::uint8_t> ofTips(tree.tipCount());
        for (std::uint8_t& own : ofTips) own = random.below(9) == 0 ? noClass : random.below(3);
        const auto categories = cladeClasses(shown, ofTips, false);
        const auto ranges = cladeClasses(shown, ofTips, true);
        for (NodeId node = 0; node < shown.tree().nodeCount(); ++node) {
          std::vector<int> below;
          double sum = 0;
          for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
            if (holds(tree, shown.originOf(node), tip)) sum += below.emplace_back(ofTips[tip]);
          }
          const auto [least, most] = std::ranges::minmax(below);
          REQUIRE(categories[node] == (least == most ? least : noClass));
          REQUIRE(ranges[node] == (most == noClass ? noClass : std::round(sum / below.size())));
        }
      });
}

TEST_CASE("a tree is dated by age only if its tips line up") {
  CHECK(datingByAge(parse("((A:1,B:1.0001):2,C:3);")).value_or(Dating{}).atRoot == Approx(3.0001));
  CHECK(!datingByAge(parse("((A:1,B:1.1):2,C:3);")));
  CHECK(!datingByAge(parse("(A,B,C);")));
}

TEST_CASE("a tree is dated by the calendar only if its tips follow their dates") {
  const std::vector<double> years{2012, 2013, std::numeric_limits<double>::quiet_NaN(), 2015};
  const auto rootDate = [&](const std::string& newick, const Arrangement& arrangement = {}) {
    return datingByCalendar(ShownTree(parse(newick), arrangement), years).value_or(Dating{}).atRoot;
  };
  const std::string inYears = "((A:1,B:2,C:1):1,D:5);";
  CHECK(rootDate(inYears) == Approx(2010));
  CHECK(rootDate(inYears, {.order = Order::smallFirst}) == Approx(2010));
  CHECK(rootDate(inYears, {.outgroup = 2}) == 0);
  CHECK(rootDate("((A:365,B:731,C:9):365,D:1826);") == Approx(2010).margin(0.01));
  CHECK(rootDate("((A:0.001,B:0.002,C:0.001):0.001,D:0.005);") == 0);
}

TEST_CASE("dates on the nodes become lengths") {
  const Tree tree = withDates(parse("((A:9,B:9):9,C:9);"), std::vector{0.0, 1.0, 3.0, 4.0, 7.0});
  CHECK(naiveDistance(tree, tree.tipNode(0), tree.tipNode(2)) == 10);
}
