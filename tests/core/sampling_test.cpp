#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fstream>
#include <set>

#include "core/kernels/tip_kernel.hpp"
#include "core/runs/drawing.hpp"
#include "core/runs/sample.hpp"
#include "core/sampling/exact_sampler.hpp"
#include "core/sampling/matrix_determinant.hpp"
#include "core/sampling/tree_determinant.hpp"
#include "tests/core/support/law.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;

namespace {

Request requestFor(const std::string& method, const std::string& kernel, int k, int draws) {
  Request request;
  request.method = method;
  request.kernel = kernel;
  request.k = k;
  request.draws = draws;
  return request;
}

double scoreOfDraws(const Tree& tree, const Request& request) {
  return chiSquareScore(naiveLaw(tree, request), sample(Plan(tree, request), false).tips);
}

}  // namespace

TEST_CASE("the paper's L_X has determinant 55") {
  const Tree tree = parse(paperTree);
  const Set tips{0, 2, 3, 6};
  const Candidates all(tree);
  const Network network(tree, KernelKind::ancestors, all);
  const auto matrix = tipKernel(tree, KernelKind::ancestors);
  CHECK(naiveDeterminant(tree, KernelKind::ancestors, tips) == Approx(55));
  CHECK(std::exp(*Scorer(tree, KernelKind::ancestors, all).logDet(tips)) == Approx(55));
  CHECK(std::exp(TreeDeterminant(network).assign(tips)) == Approx(55));
  CHECK(std::exp(MatrixDeterminant(*matrix, 4).assign(tips)) == Approx(55));
}

TEST_CASE("the chi-square test tells uniform draws from the k-DPP") {
  CHECK(scoreOfDraws(parse(paperTree), requestFor("uniform", "ancestors", 3, 3000)) >
        chiSquareLimit);
}

TEST_CASE("exact draws follow the enumerated determinants") {
  const std::string kernel =
      GENERATE("ancestors", "normalized", "lengths", "unrooted", "commute", "diffusion");
  Random random(1);
  for (int round = 0; round < 18; ++round) {
    const Tree tree = randomTree(random, 5 + round % 5, static_cast<testing::Lengths>(round % 3));
    Request request = requestFor("exact", kernel, 1 + random.below(tree.tipCount() - 1), 4000);
    if (round % 2 == 1) request.tips = someRules(tree, round, true);
    request.seed = round;
    CAPTURE(kernel, round, *request.k);
    CHECK(scoreOfDraws(tree, request) < chiSquareLimit);
  }
}

TEST_CASE("a reserve of any size leaves exact draws exact") {
  Random random(2);
  for (int round = 0; round < 48; ++round) {
    const Tree tree = randomTree(random, 9, static_cast<testing::Lengths>(round % 3));
    const auto kind = static_cast<KernelKind>(round % 4);
    Request request = requestFor("exact", std::string(nameOf(kind)), 2 + random.below(6), 1);
    if (round % 5 == 0) request.tips = someRules(tree, round, true);
    const Plan plan(tree, request);
    ExactSampler sampler(Network(plan.tree, kind, plan.candidates), plan.candidates, plan.k,
                         0.1 + 0.5 * random.uniform());
    CAPTURE(round, plan.k);
    CHECK(chiSquareScore(naiveLaw(tree, request), drawMany(sampler, random, 6000)) <
          chiSquareLimit);
  }
}

TEST_CASE("the chain's draws follow the enumerated determinants") {
  const std::string kernel =
      GENERATE("ancestors", "normalized", "lengths", "unrooted", "commute", "diffusion");
  Random random(3);
  for (int round = 0; round < 6; ++round) {
    const Tree tree = randomTree(random, 5 + round % 5, static_cast<testing::Lengths>(round % 3));
    Request request = requestFor("chain", kernel, 1 + random.below(tree.tipCount() - 1), 1000);
    request.steps = 200;
    if (round % 2 == 1) request.tips = someRules(tree, round, true);
    CAPTURE(kernel, round, *request.k);
    CHECK(scoreOfDraws(tree, request) < chiSquareLimit);
  }
}

TEST_CASE("the chain samples det^strength, and the k-DPP given the quotas") {
  Random random(4);
  for (int round = 0; round < 8; ++round) {
    const Tree tree = randomTree(random, 9, testing::Lengths::positive);
    Request request = requestFor("chain", round % 2 == 0 ? "unrooted" : "ancestors", 4, 2000);
    request.steps = 400;
    if (round < 4) request.strength = std::array{0.0, 0.5, 3.0, 6.0}[round];
    if (round >= 3) {
      request.groups = {
          {0, 1, 1, 2, 0, 1, -1, 1, 2}, {{"a", {}, {}}, {"b", {}, {}}, {"c", {}, {}}}, {}, {}};
      if (round != 5) request.groups.minPerGroup = 1;
      if (round >= 5) request.groups.maxPerGroup = 2;
      if (round == 7) request.tips = someRules(tree, round, true);
    }
    CAPTURE(round);
    CHECK(scoreOfDraws(tree, request) < chiSquareLimit);
  }
}

TEST_CASE("the chain is lazy at every step, so two siblings do not alternate") {
  Request request = requestFor("chain", "ancestors", 1, 1);
  const Tree tree = parse("(A,B);");
  const Plan plan(tree, request);
  const auto chain = makeChain(plan);
  Random random(5);
  chain->restart(random);
  int moves = 0;
  for (int step = 0; step < 4000; ++step) moves += chain->advance(1, random).accepted ? 1 : 0;
  CHECK(moves == Approx(2000).margin(150));
}

TEST_CASE("uniform draws are uniform, with and without quotas") {
  const Tree tree = parse(paperTree);
  Request request = requestFor("uniform", "auto", 3, 1500);
  request.tips = someRules(tree, 1, false);
  if (GENERATE(false, true))
    request.groups = {{0, 0, 0, 0, 1, 1, 1}, {{"a", {}, {}}, {"b", {}, {}}}, 1, {}};
  const Set tips = sample(Plan(tree, request), false).tips;
  request.method = "chain";
  request.strength = 0;
  CHECK(chiSquareScore(naiveLaw(tree, request), tips) < chiSquareLimit);
}

TEST_CASE("proportional draws give each clade its share, and ties go to chance") {
  // Four places over clades of 4, 1 and 2 tips are 2.29, 0.57 and 1.14: so 2, 1 and 1.
  const Tree tree = parse("((A,B,C,D),E,(F,G));");
  Law law;
  for (Set set : allSubsets(4, 2)) {
    set.insert(set.end(), {4, 5});
    law[set] = 1.0 / 12;
    set.back() = 6;
    law[set] = 1.0 / 12;
  }
  const Set tips = sample(Plan(tree, requestFor("proportional", "auto", 4, 3000)), false).tips;
  CHECK(chiSquareScore(law, tips) < chiSquareLimit);
}

TEST_CASE("the tree form and the matrix form give the same ratios at k = 1000") {
  Random random(6);
  const Tree tree = randomTree(random, 3000, testing::Lengths::none);
  const Candidates all(tree);
  const Network network(tree, KernelKind::ancestors, all);
  const auto kernel = tipKernel(tree, KernelKind::ancestors);
  TreeDeterminant onTree(network);
  MatrixDeterminant onMatrix(*kernel, 1000);
  Set tips = all.freeTips();
  random.shuffleFront(std::span(tips), 1000);
  CHECK(onTree.assign(std::span(tips).first(1000)) ==
        Approx(onMatrix.assign(std::span(tips).first(1000))).epsilon(1e-11));
  for (int step = 0; step < 200; ++step) {
    TipIndex& out = tips[random.below(1000)];
    TipIndex& in = tips[1000 + random.below(2000)];
    REQUIRE(onTree.trySwap(out, in) == Approx(onMatrix.trySwap(out, in)).epsilon(1e-10));
    const bool accept = step % 4 != 0;
    for (SetDeterminant* form : std::array<SetDeterminant*, 2>{&onTree, &onMatrix}) {
      accept ? form->acceptSwap() : form->rejectSwap();
    }
    if (accept) std::swap(out, in);
  }
}

TEST_CASE("the two forms agree on a deep ladder, where few members leave long climbs") {
  Random random(9);
  const Tree tree = ladder(900);
  const Candidates all(tree);
  const Network network(tree, KernelKind::ancestors, all);
  const auto kernel = tipKernel(tree, KernelKind::ancestors);
  TreeDeterminant onTree(network);
  MatrixDeterminant onMatrix(*kernel, 4);
  Set tips = all.freeTips();
  for (int round = 0; round < 300; ++round) {
    random.shuffleFront(std::span(tips), 4);
    const auto set = std::span(tips).first(3);
    REQUIRE(onTree.assign(set) == Approx(onMatrix.assign(set)).epsilon(1e-10));
    REQUIRE(onTree.gain(tips[3]) == Approx(onMatrix.gain(tips[3])).epsilon(1e-9));
  }
}

TEST_CASE("ordered keys find the neighbours that std::set finds") {
  Random random(10);
  for (const std::int32_t size : {1, 64, 65, 4097, 300'000}) {
    OrderedKeys keys(size);
    std::set<std::int32_t> naive;
    for (int step = 0; step < 2000; ++step) {
      const std::int32_t key = random.below(size);
      const auto from = naive.lower_bound(key);
      const auto later = naive.upper_bound(key);
      REQUIRE(keys.empty() == naive.empty());
      REQUIRE(keys.before(key) == (from == naive.begin() ? -1 : 2 * *std::prev(from)));
      REQUIRE(keys.after(key) == (later == naive.end() ? -1 : 2 * *later));
      if (from != naive.end() && random.coin()) {
        keys.erase(*from);
        naive.erase(from);
      } else {
        keys.insert(key, 2 * key);
        naive.insert(key);
      }
    }
  }
}

TEST_CASE("every k gives k distinct tips, whatever the lengths' scale") {
  const std::string newick =
      GENERATE("(A:0,B:0,(C:0,D:0):1e-200,E:3e-200);", "(A:1e280,B:1,(C:1e-280,D:0):5e279,E:0);",
               "((A:0,B:0,C:0,D:0,E:0):1);", "(((A)));", "(A:0,B:0,C:0,D:0,E:0);");
  const Tree tree = parse(newick);
  for (const std::string method :
       {"exact", "chain", "max-det", "max-pd", "medoids", "proportional"}) {
    for (const std::string kernel : {"lengths", "unrooted"}) {
      for (int k = 1; k <= tree.tipCount(); ++k) {
        CAPTURE(newick, method, kernel, k);
        const Set tips = sample(Plan(tree, requestFor(method, kernel, k, 1)), true).tips;
        CHECK(std::ssize(std::set(tips.begin(), tips.end())) == k);
      }
    }
  }
}

TEST_CASE("the result tells where k forces identical tips into the sample") {
  const Tree tree = parse("((A:0,B:0):1,C:1,D:2);");
  for (const std::string method : {"exact", "chain", "max-pd", "medoids"}) {
    CHECK_FALSE(sample(Plan(tree, requestFor(method, "auto", 3, 1)), false).identicalPicks);
    CHECK(sample(Plan(tree, requestFor(method, "auto", 4, 1)), false).identicalPicks);
  }
}

TEST_CASE("half of a large tree is drawn without overflow") {
  Random random(7);
  const Tree tree = randomTree(random, 40'000, testing::Lengths::positive);
  const Sample result = sample(Plan(tree, requestFor("exact", "auto", 20'000, 1)), true);
  CHECK(std::set(result.tips.begin(), result.tips.end()).size() == 20'000);
  CHECK(result.scores[0].logDet.has_value());
}

// The API and browser tests hold the wasm to the same file.
TEST_CASE("a seed gives the recorded tips") {
  std::ifstream file(TEST_DATA "/seeded-draws.txt");
  std::string newick;
  std::getline(file, newick);
  const Tree tree = parse(newick);
  int checked = 0;
  for (std::string method, kernel, tips; file >> method >> kernel >> tips; ++checked) {
    Request request = requestFor(method, kernel, 40, 1);
    request.seed = 2021;
    std::string drawn;
    for (const TipIndex tip : sample(Plan(tree, request), false).tips)
      drawn += std::to_string(tip) + ",";
    CHECK(drawn == tips + ",");
  }
  CHECK(checked >= 8);
}
