#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numeric>
#include <set>

#include "core/base/text.hpp"
#include "core/runs/chances.hpp"
#include "core/runs/sample.hpp"
#include "core/tree/tree_builder.hpp"
#include "tests/core/support/law.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

namespace {

using ByName = std::map<std::string, double>;

Request spreadOf(int k) {
  Request request;
  request.method = "spread";
  request.k = k;
  return request;
}

ByName chancesByName(const Tree& tree, const Request& request) {
  const std::vector<double> chances = tipChances(Plan(tree, request));
  ByName named;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip)
    named[std::string(tree.tipName(tip))] = chances[tip];
  return named;
}

void requireSame(const ByName& expected, const ByName& found) {
  for (const auto& [name, chance] : expected)
    REQUIRE(found.at(name) == Approx(chance).epsilon(1e-6).margin(1e-12));
}

// Writes the same unrooted tree from a point on a random branch, with children in random order,
// new nodes with one child, and only the tips in `kept`.
class Rewriter {
 public:
  Rewriter(const Tree& tree, const Set& kept, Random& random)
      : tree_(tree), kept_(kept), random_(random) {}

  Tree rewritten() {
    const NodeId node = 1 + random_.below(tree_.nodeCount() - 1);
    const NodeId parent = tree_.parent(node);
    const double part = random_.coin() ? tree_.length(node) * random_.uniform() : 0;
    return parse(
        joined({clade(parent, node, part), clade(node, parent, tree_.length(node) - part)}) + ";");
  }

 private:
  std::string joined(std::vector<std::string> clades) {
    std::erase(clades, "");
    random_.shuffleFront(std::span(clades), std::ssize(clades));
    std::string text;
    for (const std::string& clade : clades) text += (text.empty() ? "(" : ",") + clade;
    return text.empty() ? text : text + ")";
  }

  // NOLINTNEXTLINE(misc-no-recursion): an oracle follows the definition, on tiny trees
  std::string clade(NodeId from, NodeId node, double length) {
    if (random_.below(6) == 0)
      return withLength(joined({clade(from, node, length / 2)}), length / 2);
    if (tree_.isTip(node)) {
      const bool stays = std::ranges::binary_search(kept_, tree_.firstTip(node));
      return withLength(stays ? std::string(tree_.label(node)) : "", length);
    }
    std::vector<std::string> clades;
    for (NodeId child = node + 1; child < tree_.end(node); child = tree_.end(child)) {
      if (child != from) clades.push_back(clade(node, child, tree_.length(child)));
    }
    if (node != rootNode && tree_.parent(node) != from)
      clades.push_back(clade(node, tree_.parent(node), tree_.length(node)));
    return withLength(joined(clades), length);
  }

  static std::string withLength(const std::string& clade, double length) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), ":%.17g", length);
    return clade.empty() ? clade : clade + digits.data();
  }

  const Tree& tree_;
  const Set& kept_;
  Random& random_;
};

}  // namespace

TEST_CASE("spread's probabilities and draws follow the enumerated cuts") {
  Random random(1);
  for (int round = 0; round < 90; ++round) {
    const Tree tree =
        randomTree(random, 4 + random.below(5), static_cast<testing::Lengths>(round % 3));
    Request request = spreadOf(1 + random.below(tree.tipCount() - 1));
    if (random.coin()) request.tips = someRules(tree, round, random.coin());
    request.draws = 2000;
    request.seed = round;
    CAPTURE(round, *request.k);
    const Law law = naiveLaw(tree, request);
    const Plan plan(tree, request);
    std::vector<double> expected(tree.tipCount());
    for (const auto& [set, chance] : law) {
      for (const TipIndex tip : set) expected[tip] += chance;
      if (chance > 1e-15) REQUIRE(logSetChance(plan, set) == Approx(std::log(chance)).margin(1e-6));
    }
    const std::vector<double> chances = tipChances(plan);
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip)
      REQUIRE(chances[tip] == Approx(expected[tip]).epsilon(0).margin(1e-8));
    CHECK(chiSquareScore(law, sample(plan, false).tips) < chiSquareLimit);
    if (round % 5 > 0) continue;
    request.steps = 400;
    request.draws = 500;
    CHECK(chiSquareScore(law, sample(Plan(tree, request), false).tips) < chiSquareLimit);
  }
}

TEST_CASE("spread ignores the root, the order of children, only children and filtered tips") {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    const int tips = round % 10 == 0 ? 200 : 6 + random.below(8);
    const Tree tree = randomTree(
        random, tips, round % 2 == 0 ? testing::Lengths::positive : testing::Lengths::someZero);
    Request request = spreadOf(1 + random.below(tips / 2));
    Set kept;
    for (TipIndex tip = 0; tip < tips; ++tip) {
      const bool leaves = round % 3 == 0 && tip % 3 == round / 3 % 3;
      (leaves ? request.tips.filtered : kept).push_back(tip);
    }
    const Tree other = Rewriter(tree, kept, random).rewritten();
    if (!other.hasUsableLengths()) continue;
    CAPTURE(round);
    requireSame(chancesByName(other, spreadOf(static_cast<int>(*request.k))),
                chancesByName(tree, request));
  }
}

TEST_CASE("equal siblings get equal chances, also where they halve the tree") {
  for (const char* newick : {"((a:1,b:2):1,(A:1,B:2):1);", "((a:1,b:2):3,(B:2,A:1):0);",
                             "((a:0,b:2):1,c:5,(A:0,B:2):1);", "((a,b),c,d,(B,A));"}) {
    for (int k = 1; k < 4; ++k) {
      const ByName chances = chancesByName(parse(newick), spreadOf(k));
      CAPTURE(newick, k);
      CHECK(chances.at("a") == Approx(chances.at("A")).epsilon(1e-9));
      CHECK(chances.at("b") == Approx(chances.at("B")).epsilon(1e-9));
    }
  }
}

TEST_CASE(
    "under spread every eligible tip has a chance, and identical tips are not picked together") {
  Random random(3);
  const Tree tree =
      GENERATE(true, false) ? randomTree(random, 3000, testing::Lengths::someZero) : ladder(3000);
  for (const int k : {1, 2, 30, 600}) {
    Request request = spreadOf(k);
    request.tips.keep = k > 1 ? Set{5} : Set{};
    const Plan plan(tree, request);
    const std::vector<double> chances = tipChances(plan);
    CAPTURE(k);
    CHECK(std::ranges::min(chances) > 0);
    CHECK(std::accumulate(chances.begin(), chances.end(), 0.0) == Approx(k).epsilon(1e-9));
    CHECK_FALSE(anyCoincide(tree, sample(plan, false).tips));
  }
}

TEST_CASE("spread gives k distinct tips, whatever the lengths' scale") {
  const std::string newick =
      GENERATE("(A:0,B:0,(C:0,D:0):1e-200,E:3e-200);", "(A:1e280,B:1,(C:1e-280,D:0):5e279,E:0);",
               "((A:0,B:0,C:0,D:0,E:0):1);", "(((A)));", "A;", "(A:1,B:1);", "(A:0,B:0,C:0);",
               "(A:1e-320,B:2e-320,C:0);", "(A:1e5,B:1e-12,(C:1e-12,D:2e-12):1e-12,E:0);");
  const Tree tree = parse(newick);
  for (int k = 1; k <= tree.tipCount(); ++k) {
    for (const bool byChain : {false, true}) {
      CAPTURE(newick, k, byChain);
      Request request = spreadOf(k);
      if (byChain) request.steps = 100;
      const Set tips = sample(Plan(tree, request), true).tips;
      CHECK(std::ssize(std::set(tips.begin(), tips.end())) == k);
    }
  }
}

TEST_CASE("spread takes one tip from each of k deep clades, however unequal their sizes") {
  std::string newick = "(";
  for (const int size : {400, 60, 10, 3, 1}) {
    newick += newick.size() > 1 ? ",(" : "(";
    for (int tip = 0; tip < size; ++tip)
      newick += concat(tip > 0 ? "," : "", "t", size, "_", tip, ":0.1");
    newick += "):1";
  }
  const Tree tree = parse(newick + ");");
  const std::vector<double> chances = tipChances(Plan(tree, spreadOf(5)));
  for (NodeId clade = 1; clade < tree.nodeCount(); clade = tree.end(clade)) {
    const auto first = chances.begin() + tree.firstTip(clade);
    CHECK(std::accumulate(first, first + tree.tipsUnder(clade), 0.0) == Approx(1).margin(0.05));
  }
}
