#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "core/base/error.hpp"
#include "core/tree/outline.hpp"
#include "core/tree/tree_map.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;

namespace {

std::vector<TipIndex> tipsOf(const Branches& branches) {
  std::vector<TipIndex> tips = branches.tips;
  std::erase(tips, -1);
  return tips;
}

std::vector<TipIndex> someTips(Random& random, const Tree& tree, int oneIn) {
  std::vector<TipIndex> tips;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    if (random.below(oneIn) == 0) tips.push_back(tip);
  }
  return tips;
}

Tree star(int tips) {
  std::string newick = "(t";
  for (int tip = 1; tip < tips; ++tip) newick += ",t";
  return parse(newick + ");");
}

// Checks that the rows hold each tip once, and gives their number.
int checkRows(const std::vector<OutlineNode>& nodes, const std::vector<TipIndex>& marked) {
  TipIndex next = nodes[0].place.firstTip;
  int rows = 0;
  for (const OutlineNode& node : nodes) {
    const Place& place = node.place;
    const auto isInside = [&](TipIndex tip) {
      return tip >= place.firstTip && tip < place.firstTip + place.tips;
    };
    REQUIRE(node.marked == std::ranges::count_if(marked, isInside));
    if (node.parent >= 0) REQUIRE(nodes[node.parent].place.end >= place.end);
    if (!node.folded && place.tips > 1) continue;
    REQUIRE(place.firstTip == next);
    next += place.tips;
    ++rows;
  }
  REQUIRE(next == nodes[0].place.firstTip + nodes[0].place.tips);
  return rows;
}

OutlineRequest whole(const Tree& tree, std::int32_t rows) {
  return {.focus = placeOf(tree, rootNode), .rows = rows, .opened = {}, .folded = {}};
}

}  // namespace

TEST_CASE("the map draws the farthest tip of each line, at its true place") {
  Random random(1);
  for (int round = 0; round < 30; ++round) {
    const Tree tree = randomTree(random, 1 + random.below(700), static_cast<Lengths>(round % 3));
    const auto distance = [&](TipIndex tip) {
      return naiveDistance(tree, rootNode, tree.tipNode(tip));
    };
    const int size = 1 << (round % 8);
    const int lines = (tree.tipCount() + size - 1) / size;
    if (lines == 1) continue;
    const double rows = tree.tipCount();
    const Branches drawn = TreeMap(tree).frame({0, rows, lines}).branches;
    REQUIRE(std::ssize(tipsOf(drawn)) == lines);
    for (std::size_t entry = 0; entry < drawn.tips.size(); ++entry) {
      const TipIndex tip = drawn.tips[entry];
      if (tip < 0) continue;
      CHECK(drawn.x[entry] == Catch::Approx(distance(tip)));
      CHECK(drawn.y[entry] == Catch::Approx((tip + 0.5) / rows));
      const TipIndex first = tip / size * size;
      for (TipIndex other = first; other < std::min(first + size, tree.tipCount()); ++other) {
        REQUIRE(distance(other) <= distance(tip) + 1e-4);
      }
    }
  }
}

TEST_CASE("the map's bars reach children outside the window") {
  const Branches drawn = TreeMap(parse("(A,B,C,D,E);")).frame({2, 3, 100}).branches;
  CHECK(tipsOf(drawn) == std::vector{2});
  CHECK(drawn.barTops[0] < 0);
  CHECK(drawn.barBottoms[0] > 1);
}

TEST_CASE("the map shows the marks in its window, and only those") {
  Random random(2);
  const Tree tree = randomTree(random, 300, Lengths::positive);
  std::vector<TipIndex> marked = someTips(random, tree, 5);
  const Branches paths = TreeMap(tree).pathsTo(marked, {100, 200, 50});
  std::erase_if(marked, [](TipIndex tip) { return tip < 100 || tip >= 200; });
  CHECK(tipsOf(paths) == marked);
}

TEST_CASE("where marks outnumber the lines, the first of each line is shown, in whatever order") {
  const std::vector<TipIndex> marked{15, 2, 9, 3, 1, 14, 8};
  CHECK(tipsOf(TreeMap(star(16)).pathsTo(marked, {0, 16, 4})) == std::vector{1, 8, 14});
}

TEST_CASE("a track's cells cover the window, each with its middle tip") {
  const MapFrame frame = TreeMap(star(18)).frame({5, 18, 4});
  CHECK(frame.firstRow == 4);
  CHECK(frame.rowsPerCell == 4);
  CHECK(frame.cellTips == std::vector{6, 10, 14, 17});
}

TEST_CASE("a line that passes through nodes stands for the first of them") {
  Random random(5);
  const Tree tree = randomTree(random, 3000, Lengths::positive);
  const Branches drawn = TreeMap(tree).frame({0, 3000, 100}).branches;
  int passing = 0;
  for (std::size_t entry = 1; entry < drawn.nodes.size(); ++entry) {
    REQUIRE(tree.contains(drawn.heads[entry], drawn.nodes[entry]));
    REQUIRE(drawn.heads[entry] > drawn.nodes[drawn.parents[entry]]);
    passing += drawn.heads[entry] != drawn.nodes[entry] ? 1 : 0;
  }
  CHECK(passing > 20);
}

TEST_CASE("a skeleton keeps the distances between its tips, and only forks") {
  Random random(6);
  for (int round = 0; round < 30; ++round) {
    const Tree tree = randomTree(random, 1 + random.below(60), static_cast<Lengths>(round % 3));
    const std::vector<TipIndex> tips = someTips(random, tree, 3);
    if (tips.empty()) continue;
    const auto [parents, ownTips, lengths] = skeletonOf(tree, tips);
    REQUIRE(std::ranges::count(ownTips, -1) + std::ssize(tips) == std::ssize(parents));
    for (int first = 0; first < std::ssize(parents); ++first) {
      if (ownTips[first] < 0) REQUIRE(std::ranges::count(parents, first) > 1);
      for (int second = 0; second < first && ownTips[first] >= 0; ++second) {
        if (ownTips[second] < 0) continue;
        double distance = 0;
        for (int later = first, earlier = second; later != earlier;) {
          distance += lengths[later];
          later = parents[later];
          if (later < earlier) std::swap(later, earlier);
        }
        REQUIRE(distance == Catch::Approx(naiveDistance(tree, tree.tipNode(ownTips[first]),
                                                        tree.tipNode(ownTips[second])))
                                .margin(1e-9));
      }
    }
  }
}

TEST_CASE("the map's landmarks are names, not support values or serial numbers") {
  using Names = std::vector<std::string>;
  const auto landmarksIn = [](const std::string& newick) {
    Names names;
    for (const Place& place : TreeMap(parse(newick)).frame({0, 8, 100}).landmarks) {
      names.push_back(place.name);
    }
    return names;
  };
  CHECK(landmarksIn("((a,b)NODE_0012,(e,f)Felidae,(g,h)N1,(i,j)N2041);") == Names{"Felidae"});
  CHECK(landmarksIn("((a,b)95/100,(c,d)N1,(e,f)N2,(g,h));") == Names{"N1", "N2"});
}

TEST_CASE("the map's size follows its lines") {
  for (const Tree& tree : {ladder(20'000), star(20'000)}) {
    const TreeMap map(tree);
    Random random(3);
    const std::vector<TipIndex> marked = someTips(random, tree, 2);
    for (const MapWindow window : {MapWindow{0, 20'000, 100}, MapWindow{19'950, 20'000, 100}}) {
      CHECK(map.frame(window).branches.nodes.size() < 600);
      CHECK(map.pathsTo(marked, window).nodes.size() < 600);
    }
    CHECK_THROWS_AS(map.frame({5, 5, 100}), InputError);
    CHECK_THROWS_AS(map.frame({0, 5, 0}), InputError);
  }
}

TEST_CASE("an outline holds each tip once, within its rows") {
  Random random(4);
  for (int round = 0; round < 40; ++round) {
    const Tree tree = randomTree(random, 1 + random.below(400), static_cast<Lengths>(round % 3));
    const std::vector<TipIndex> marked = someTips(random, tree, 1 + round);
    const int rows = checkRows(outlineOf(tree, marked, whole(tree, 60)), marked);
    CHECK(rows <= 60);
    if (tree.tipCount() <= 60) CHECK(rows == tree.tipCount());
  }
}

TEST_CASE("an outline opens and folds what it is told to") {
  const Tree small = parse(paperTree);
  OutlineRequest request = whole(small, 50);
  request.folded = {placeOf(small, 2)};
  CHECK(checkRows(outlineOf(small, {}, request), {}) == 5);

  for (const Tree& tree : {ladder(5000), star(5000)}) {
    const Place tip = placeOf(tree, tree.tipNode(4000));
    request = whole(tree, 50);
    request.opened = {tip};
    CHECK(checkRows(outlineOf(tree, {}, request), {}) <= mostOutlineRows);
    request.focus = tip;
    const auto isTheTip = [&](const OutlineNode& node) {
      return node.place.node == tip.node && node.place.tips == 1;
    };
    CHECK(std::ranges::any_of(outlineOf(tree, {}, request), isTheTip));
    request.focus.end = tree.nodeCount() + 1;
    CHECK_THROWS_AS(outlineOf(tree, {}, request), InputError);
  }
}

TEST_CASE("search ranks whole names first and passes over support values") {
  const Tree tree = parse("((Pan_paniscus,Japan_95)95,(Panthera_leo,x)Panthera,pan);");
  std::vector<std::string> names;
  for (const NodeId node : findNodes(tree, "PAN")) names.emplace_back(tree.label(node));
  CHECK(names ==
        std::vector<std::string>{"pan", "Panthera", "Pan_paniscus", "Panthera_leo", "Japan_95"});
  CHECK(findNodes(tree, "a leo").size() == 1);
  CHECK(findNodes(tree, "95").size() == 1);
}
