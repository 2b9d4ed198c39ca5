#include <Eigen/LU>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <map>

#include "core/base/random.hpp"
#include "core/kernels/feature_kernel.hpp"
#include "core/learning/diverse.hpp"

using namespace phylodpp;
using Catch::Approx;
using Eigen::MatrixXd;
using Indices = std::vector<std::int32_t>;

namespace {

MatrixXd cloud(Random& random, int objects, int features) {
  MatrixXd points(objects, features);
  for (double& value : points.reshaped()) value = random.uniform() - 0.5;
  return points;
}

}  // namespace

TEST_CASE("every island gets a pick, however small k, and a stray object is no island") {
  Random random(1);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    MatrixXd points = cloud(random, 200, 30);
    points.col(0).segment(100, 6).array() += 4;
    points.col(1).segment(150, 50).array() += 4;
    points(7, 2) += 6;
    const DiverseSet found =
        diverseSet(LinearKernel(points), {.k = 3, .seed = seed, .coversIslands = true});
    std::map<int, double> shareOfIsland;
    for (std::size_t pick = 0; pick < 3; ++pick) {
      const std::int32_t object = found.objects.at(pick);
      shareOfIsland[object >= 150 ? 2 : (object >= 100 && object < 106 ? 1 : 0)] =
          found.shares[pick];
    }
    CHECK(shareOfIsland[0] == Approx(0.72));
    CHECK(shareOfIsland[1] == Approx(0.03));
    CHECK(shareOfIsland[2] == Approx(0.25));
  }
}

TEST_CASE("beside the central object, a draw follows the k-DPP of the distinct objects") {
  Random random(2);
  MatrixXd points = cloud(random, 8, 5);
  // Three copies make object 0 the most central, and leave too few links to cut.
  points.row(0) = points.middleRows(1, 4).colwise().mean() + 0.2 * points.row(0);
  points.bottomRows(3).rowwise() = points.row(0).eval();
  const LinearKernel kernel(points);
  const MatrixXd gram = kernel.gram();
  constexpr int draws = 6000;
  std::map<Indices, double> counts;
  for (std::uint64_t seed = 0; seed < draws; ++seed) {
    ++counts[diverseSet(kernel, {.k = 3, .seed = seed, .coversIslands = true}).objects];
  }
  std::map<Indices, double> determinants;
  double total = 0;
  for (std::int32_t one = 1; one < 5; ++one) {
    for (std::int32_t other = one + 1; other < 5; ++other) {
      const Indices set{0, one, other};
      total += determinants[set] = gram(set, set).determinant();
    }
  }
  for (const auto& [set, count] : counts) CHECK(determinants.contains(set));
  for (const auto& [set, determinant] : determinants) {
    const double expected = draws * determinant / total;
    CHECK(std::abs(counts[set] - expected) < 4 * std::sqrt(expected));
  }
}
