#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numeric>

#include "core/base/random.hpp"
#include "core/sequences/backbones.hpp"
#include "core/sequences/tip_lengths.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;

namespace {

using Matrix = std::vector<std::vector<double>>;

class GivenDistances final : public SequenceDistances {
 public:
  explicit GivenDistances(std::function<double(int, int)> between) : between_(std::move(between)) {}

  void measure(RecordIndex one, std::span<const RecordIndex> others,
               float* distances) const override {
    measured += std::ssize(others);
    for (const RecordIndex other : others) *distances++ = static_cast<float>(between_(one, other));
  }

  mutable std::int64_t measured = 0;

 private:
  std::function<double(int, int)> between_;
};

std::vector<RecordIndex> upTo(int count) {
  std::vector<RecordIndex> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

double pathLength(const JoinedTree& tree, int one, int other) {
  std::vector<double> fromOne(tree.nodeCount(), -1);
  for (double sum = 0; one >= 0; one = tree.parents[one]) {
    fromOne[one] = sum;
    sum += tree.lengths[one];
  }
  double sum = 0;
  for (; fromOne[other] < 0; other = tree.parents[other]) sum += tree.lengths[other];
  return sum + fromOne[other];
}

template <typename Expected>
double worstError(const JoinedTree& tree, int leaves, const Expected& expected) {
  double worst = 0;
  for (int one = 0; one < leaves; ++one) {
    for (int other = 0; other < one; ++other) {
      worst = std::max(worst, std::abs(pathLength(tree, one, other) - expected(one, other)));
    }
  }
  return worst;
}

// As the textbooks give it.
JoinedTree naiveJoining(Matrix apart) {
  JoinedTree tree;
  std::vector<int> left;
  while (left.size() < apart.size()) left.push_back(tree.addNode());
  while (left.size() > 2) {
    const auto mean = [&](int node) {
      double sum = 0;
      for (const int other : left) sum += apart[node][other];
      return sum / static_cast<double>(left.size() - 2);
    };
    std::tuple<double, int, int> best{INFINITY, 0, 0};
    for (const int one : left) {
      for (const int other : left) {
        if (one < other)
          best = std::min(best, {apart[one][other] - mean(one) - mean(other), one, other});
      }
    }
    const auto [score, one, other] = best;
    const int node = tree.addNode();
    tree.parents[one] = tree.parents[other] = node;
    tree.lengths[one] = (apart[one][other] + mean(one) - mean(other)) / 2;
    tree.lengths[other] = apart[one][other] - tree.lengths[one];
    apart.emplace_back(node + 1);
    for (int each = 0; each < node; ++each) {
      apart[node][each] = (apart[one][each] + apart[other][each] - apart[one][other]) / 2;
      apart[each].push_back(apart[node][each]);
    }
    std::erase(left, one);
    std::erase(left, other);
    left.push_back(node);
  }
  tree.parents[left[0]] = left[1];
  tree.lengths[left[0]] = apart[left[0]][left[1]];
  return tree;
}

}  // namespace

TEST_CASE("neighbour joining agrees with the naive one on distances that fit no tree") {
  Random random(1);
  for (int count = 2; count < 40; ++count) {
    Matrix apart(count, std::vector<double>(count));
    std::vector<float> flat(count * count);
    for (int one = 0; one < count; ++one) {
      for (int other = 0; other < one; ++other) {
        flat[one * count + other] = flat[other * count + one] = 2 + random.uniform();
        apart[one][other] = apart[other][one] = flat[one * count + other];
      }
    }
    const JoinedTree naive = naiveJoining(apart);
    const auto expected = [&](int one, int other) { return pathLength(naive, one, other); };
    CHECK(worstError(joinNeighbours(flat, count), count, expected) < 1e-4);
  }
}

TEST_CASE("additive distances give their tree back, however small the backbones") {
  Random random(2);
  for (int trial = 0; trial < 30; ++trial) {
    const auto lengths = random.coin() ? testing::Lengths::positive : testing::Lengths::someZero;
    const Tree tree =
        trial % 10 == 0 ? testing::ladder(60) : testing::randomTree(random, 2 + 4 * trial, lengths);
    const auto apart = [&](int one, int other) {
      return testing::naiveDistance(tree, tree.tipNode(one), tree.tipNode(other));
    };
    for (const int backbone : {8, 20, usualBackbone}) {
      CAPTURE(trial, backbone);
      const JoinedTree joined =
          joinByBackbones(GivenDistances(apart), upTo(tree.tipCount()), ignoreProgress, backbone);
      CHECK(worstError(joined, tree.tipCount(), apart) < 2e-3);
    }
  }
}

TEST_CASE("a leaf's branch is fitted to its neighbours") {
  Random random(3);
  const Tree tree = testing::randomTree(random, 300, testing::Lengths::positive);
  const auto apart = [&](int one, int other) {
    return testing::naiveDistance(tree, tree.tipNode(one), tree.tipNode(other));
  };
  JoinedTree joined = joinByBackbones(GivenDistances(apart), upTo(300));
  joined.hangFrom(300);
  fitTipLengths(joined, GivenDistances(apart), upTo(300));
  CHECK(worstError(joined, 300, apart) < 2e-3);
  const float right = joined.lengths[7];
  joined.lengths[7] += 1;
  fitTipLengths(joined, GivenDistances(apart), upTo(300));
  CHECK(std::abs(joined.lengths[7] - right - 0.5) < 2e-3);
}

TEST_CASE("ten times the leaves take under fifteen times the distances, even in a star") {
  const auto balanced = [](int one, int other) {
    return 2.0 * std::bit_width(static_cast<unsigned>(one ^ other));
  };
  const auto ladder = [](int one, int other) {
    return one == other ? 0.0 : 2 + std::abs(one - other);
  };
  const auto star = [](int one, int other) { return one == other ? 0.0 : 2; };
  for (const GivenDistances& distances :
       {GivenDistances(balanced), GivenDistances(ladder), GivenDistances(star)}) {
    joinByBackbones(distances, upTo(2000), ignoreProgress, 32);
    const std::int64_t forFew = std::exchange(distances.measured, 0);
    joinByBackbones(distances, upTo(20'000), ignoreProgress, 32);
    CHECK(distances.measured < 15 * forFew);
  }
  const JoinedTree dealt = joinByBackbones(GivenDistances(star), upTo(200), ignoreProgress, 8);
  CHECK(worstError(dealt, 200, star) < 1e-4);
}
