#include <Eigen/Core>
#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/base/error.hpp"
#include "core/lesson/mixing.hpp"
#include "core/lesson/subsets.hpp"
#include "core/lesson/tally.hpp"
#include "core/sampling/theory.hpp"
#include "tests/core/support/law.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

namespace {

Tree perfectTree(int children, int height) {
  std::string clade = "x";
  for (int level = 0; level < height; ++level) {
    std::string above = "(" + clade;
    for (int child = 1; child < children; ++child) above += "," + clade;
    clade = above + ")";
  }
  return parse(clade + ";");
}

std::vector<Set> setsOf(const RankedSets& ranked, int k) {
  std::vector<Set> sets;
  for (auto first = ranked.tips.begin(); first != ranked.tips.end(); first += k) {
    sets.emplace_back(first, first + k);
  }
  return sets;
}

// The chain without its coin: a uniform proposal, accepted by Metropolis's rule.
Eigen::MatrixXd denseTransitions(const Tree& tree, const std::vector<Set>& sets) {
  const auto k = std::ssize(sets[0]);
  Eigen::MatrixXd moves = Eigen::MatrixXd::Zero(std::ssize(sets), std::ssize(sets));
  for (int from = 0; from < moves.rows(); ++from) {
    for (int to = 0; to < moves.rows(); ++to) {
      Set common;
      std::ranges::set_intersection(sets[from], sets[to], std::back_inserter(common));
      if (std::ssize(common) != k - 1) continue;
      const double ratio = naiveDeterminant(tree, KernelKind::ancestors, sets[to]) /
                           naiveDeterminant(tree, KernelKind::ancestors, sets[from]);
      moves(from, to) = std::min(1.0, ratio) / static_cast<double>(k * (tree.tipCount() - k));
    }
    moves(from, from) = 1 - moves.row(from).sum();
  }
  return moves;
}

// The sets of k tips of a perfect tree in which every two first meet `edges` up.
std::vector<Set> setsMeeting(const Tree& tree, int k, int edges) {
  std::vector<Set> sets{{}};
  for (int size = 0; size < k; ++size) {
    std::vector<Set> grown;
    for (const Set& set : sets) {
      for (TipIndex tip = set.empty() ? 0 : set.back() + 1; tip < tree.tipCount(); ++tip) {
        const auto meets = [&](TipIndex member) {
          const NodeId above = naiveCommonAncestor(tree, tree.tipNode(member), tree.tipNode(tip));
          return tree.height() - tree.depth(above) == edges;
        };
        if (std::ranges::all_of(set, meets)) grown.emplace_back(set).push_back(tip);
      }
    }
    sets = std::move(grown);
  }
  return sets;
}

double totalDeterminant(const Tree& tree, const std::vector<Set>& sets) {
  double sum = 0;
  for (const Set& set : sets) sum += naiveDeterminant(tree, KernelKind::ancestors, set);
  return sum;
}

}  // namespace

TEST_CASE("every set is ranked once, by its dense determinant") {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const Tree tree = randomTree(random, 2 + random.below(8), static_cast<Lengths>(round % 3));
    const int k = 1 + random.below(tree.tipCount());
    CAPTURE(round, k);
    const RankedSets ranked = rankSets(tree, k);
    const std::vector<Set> sets = setsOf(ranked, k);
    REQUIRE(std::ranges::is_permutation(sets, allSubsets(tree.tipCount(), k)));
    REQUIRE(std::ranges::is_sorted(ranked.determinants, std::greater{}));
    // The two limits on which the mixing bound for any tree rests.
    REQUIRE(ranked.determinants.back() >= k + 1);
    REQUIRE(ranked.determinants.front() <= std::pow(tree.height(), k - 1) * (tree.height() + k));
    const double total = totalDeterminant(tree, sets);
    REQUIRE(ranked.normalizer == Approx(total).epsilon(1e-11));
    for (std::size_t rank = 0; rank < sets.size(); ++rank) {
      const double dense = naiveDeterminant(tree, KernelKind::ancestors, sets[rank]);
      REQUIRE(ranked.determinants[rank] == Approx(dense).epsilon(1e-11));
      REQUIRE(ranked.probabilities[rank] == Approx(dense / total).epsilon(1e-11));
    }
  }
}

TEST_CASE("Figure 2.2 gives whole numbers: 55 of 1461, and 5 below the printed minimum of 9") {
  const Tree tree = parse(paperTree);
  CHECK(ancestorDeterminant(tree, Set{0, 2, 3, 6}) == 55);
  CHECK(ancestorDeterminant(tree, Set{}) == 1);
  CHECK(rankSets(tree, 4).normalizer == 1461);
  CHECK(ancestorDeterminant(tree, Set{3, 4}) == 5);
}

TEST_CASE("too many sets or tips, and a tolerance out of reach, are refused") {
  CHECK_THROWS_AS(rankSets(perfectTree(3, 3), 4), InputError);
  CHECK_THROWS_AS(rankSets(perfectTree(2, 6), 1), InputError);
  CHECK_THROWS_AS(rankSets(parse(paperTree), 8), InputError);
  CHECK_THROWS_AS(trueMixing(parse(paperTree), 3, 1e-12), InputError);
}

TEST_CASE("true mixing follows the powers of the dense transition matrix, within the bound") {
  constexpr double epsilon = 0.02;
  Random random(2);
  for (int round = 0; round < 20; ++round) {
    const Tree tree = randomTree(random, 3 + random.below(5), Lengths::none);
    const int k = 1 + random.below(tree.tipCount() - 1);
    CAPTURE(round, k);
    const RankedSets ranked = rankSets(tree, k);
    const Eigen::MatrixXd eager = denseTransitions(tree, setsOf(ranked, k));
    const Eigen::Index size = eager.rows();
    const Eigen::MatrixXd lazy = (eager + Eigen::MatrixXd::Identity(size, size)) / 2;
    const auto distance = [&](const Eigen::MatrixXd& laws) {
      const Eigen::Map<const Eigen::RowVectorXd> target(ranked.probabilities.data(), size);
      const double greatest = (laws.rowwise() - target).cwiseAbs().rowwise().sum().maxCoeff();
      return Approx(greatest / 2).epsilon(0).margin(1e-12);
    };

    const Mixing mixing = trueMixing(tree, k, epsilon);
    const Eigen::MatrixXd uniform = Eigen::MatrixXd::Ones(1, size) / size;
    Eigen::MatrixXd power = Eigen::MatrixXd::Identity(size, size);
    Eigen::MatrixXd fromUniform = uniform;
    Eigen::MatrixXd neverResting = uniform;
    for (int step = 0; step < std::ssize(mixing.fromUniform); ++step) {
      REQUIRE(mixing.fromSlowest[step] == distance(power));
      REQUIRE(mixing.fromUniform[step] == distance(fromUniform));
      REQUIRE(mixing.asPrinted[step] == distance((uniform + neverResting) / 2));
      REQUIRE((mixing.fromSlowest[step] <= epsilon) == (step >= mixing.steps));
      power *= lazy;
      fromUniform *= lazy;
      neverResting *= eager;
    }
    REQUIRE(mixing.fromSlowest.back() <= epsilon / 10);
    REQUIRE(mixing.steps <= mixing.bound);
  }
}

TEST_CASE("on eight tips the printed bound is 601 steps, and the chain needs 19") {
  const Mixing mixing = trueMixing(perfectTree(2, 3), 3, 0.01);
  CHECK(mixing.steps == 19);
  CHECK(mixing.printedBound.value_or(0) == Approx(601).margin(0.5));
  CHECK(mixing.bound < mixing.printedBound);
  CHECK_FALSE(trueMixing(parse(paperTree), 3, 0.01).printedBound);
}

TEST_CASE("with its coin outside the loop, Algorithm 1 stays 0.050 from the k-DPP") {
  const Mixing mixing = trueMixing(perfectTree(3, 3), 3, 0.01);
  CHECK(mixing.asPrinted.back() == Approx(0.050).margin(0.0005));
  CHECK(mixing.fromUniform.back() < 0.001);
  CHECK(mixing.starts < mixing.sets);
}

TEST_CASE("Proposition 3.1's exact ratio agrees with enumeration") {
  for (const auto& [k, height] : {std::pair{2, 6}, {3, 3}, {4, 2}}) {
    const Tree tree = perfectTree(k, height);
    for (int far = 2; far <= height; ++far) {
      for (int near = 1; near < far; ++near) {
        CAPTURE(k, far, near);
        const std::vector<Set> farSets = setsMeeting(tree, k, far);
        const std::vector<Set> nearSets = setsMeeting(tree, k, near);
        const Repulsion found = repulsion(k, height, far, near);
        CHECK(found.ratio ==
              Approx(totalDeterminant(tree, farSets) / totalDeterminant(tree, nearSets)));
        CHECK(found.perSet ==
              Approx(totalDeterminant(tree, {farSets[0]}) / totalDeterminant(tree, {nearSets[0]})));
      }
    }
  }
}

TEST_CASE("the paper's example has ratio 31.5, of which the printed 18 is a lower bound") {
  const Tree tree = perfectTree(3, 5);
  CHECK(totalDeterminant(tree, setsMeeting(tree, 3, 2)) /
            totalDeterminant(tree, setsMeeting(tree, 3, 1)) ==
        Approx(31.5));
  const Repulsion found = repulsion(3, 5, 2, 1);
  CHECK(found.ratio == Approx(31.5));
  CHECK(found.perSet == Approx(3.5));
  CHECK(found.printedBound == Approx(18));
}

TEST_CASE("a clade's tally agrees with counting its picks and walking between them") {
  constexpr int k = 4;
  constexpr int drawCount = 60;
  Random random(3);
  const Tree tree = randomTree(random, 14, Lengths::none);
  const std::vector<Set> sets = allSubsets(tree.tipCount(), k);
  std::vector<TipIndex> draws;
  for (int draw = 0; draw < drawCount; ++draw) {
    const Set& set = sets[random.below(std::ssize(sets))];
    draws.insert(draws.end(), set.begin(), set.end());
  }
  for (NodeId clade = rootNode; clade < tree.end(rootNode); ++clade) {
    std::vector<int> counts(drawCount);
    double picks = 0;
    double pairs = 0;
    double edges = 0;
    const auto isInside = [&](int place) {
      return naiveCommonAncestor(tree, clade, tree.tipNode(draws[place])) == clade;
    };
    for (int place = 0; place < drawCount * k; ++place) {
      if (!isInside(place)) continue;
      ++picks;
      ++counts[place / k];
      for (int earlier = place / k * k; earlier < place; ++earlier) {
        if (!isInside(earlier)) continue;
        const NodeId one = tree.tipNode(draws[place]);
        const NodeId other = tree.tipNode(draws[earlier]);
        ++pairs;
        edges += tree.depth(one) + tree.depth(other) -
                 2 * tree.depth(naiveCommonAncestor(tree, one, other));
      }
    }
    CAPTURE(clade);
    const CladeTally tally = tallyClade(tree, clade, draws, k);
    std::ranges::sort(counts);
    CHECK(tally.meanPicks == Approx(picks / drawCount));
    CHECK(tally.missed * drawCount == Approx(std::ranges::count(counts, 0)));
    CHECK(tally.low == counts[3]);
    CHECK(tally.high == counts[56]);
    CHECK(tally.edgesApart.has_value() == (pairs > 0));
    CHECK(tally.edgesApart.value_or(0) * pairs == Approx(edges));
  }
}
