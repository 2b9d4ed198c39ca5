#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numeric>

#include "core/base/text.hpp"
#include "core/kernels/feature_kernel.hpp"
#include "core/kernels/spectrum.hpp"
#include "core/kernels/tip_kernel.hpp"
#include "core/learning/cca.hpp"
#include "core/learning/distances.hpp"
#include "core/learning/smo.hpp"
#include "core/learning/svm.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;
using Eigen::Index;
using Eigen::MatrixXd;

namespace {

MatrixXd noise(Random& random, Index rows, Index columns) {
  MatrixXd matrix(rows, columns);
  for (double& value : matrix.reshaped()) value = random.uniform();
  return matrix;
}

MatrixXd centred(const Kernel& kernel) {
  MatrixXd matrix = kernel.gram();
  for (auto column : matrix.colwise()) column.array() -= column.mean();
  for (auto row : matrix.rowwise()) row.array() -= row.mean();
  return matrix;
}

std::vector<std::int32_t> range(int first, int last) {
  std::vector<std::int32_t> numbers(last - first);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

void checkPca(const Kernel& kernel, Index components) {
  const MatrixXd matrix = centred(kernel);
  const Spectrum expected = spectrumOf(matrix);
  const Pca pca = kernelPca(kernel, components);
  const Index count = std::min(components, kernel.size() - 1);
  const double scale = 1 + expected.values[0];
  REQUIRE(pca.eigenvalues.size() == count);
  CHECK(pca.converged);
  CHECK(pca.total == Approx(matrix.trace()).margin(1e-10));
  CHECK((pca.eigenvalues - expected.values.head(count)).norm() < 1e-10 * scale);
  const MatrixXd values = pca.eigenvalues.asDiagonal();
  CHECK(MatrixXd(matrix * pca.scores - pca.scores * values).norm() < 1e-7 * std::pow(scale, 1.5));
  CHECK(MatrixXd(pca.scores.transpose() * pca.scores - values).norm() < 1e-10 * scale);
}

// K / (K + kappa), from every eigenpair.
MatrixXd shrunken(const Kernel& kernel, double regularization) {
  const Spectrum spectrum = spectrumOf(centred(kernel));
  const Eigen::ArrayXd values = spectrum.values;
  const MatrixXd ratios = (values / (values + regularization * values.sum())).matrix().asDiagonal();
  return spectrum.vectors * MatrixXd(ratios * spectrum.vectors.transpose());
}

}  // namespace

TEST_CASE("learning: distances are those of the features") {
  Random random(1);
  const MatrixXd features = noise(random, 9, 3);
  const LinearKernel kernel(features);
  const MatrixXd all = distanceMatrix(kernel);
  for (Index row = 0; row < 9; ++row) {
    const double expected = (features.row(row) - features.row(4)).norm();
    CHECK(all(row, 4) == Approx(expected));
    CHECK(distancesFrom(kernel, 4)[row] == Approx(expected));
    CHECK(distancesToCentre(kernel)[row] ==
          Approx((features.row(row) - features.colwise().mean()).norm()));
  }
}

TEST_CASE("learning: PCA equals the dense decomposition") {
  Random random(2);
  for (int round = 0; round < 36; ++round) {
    CAPTURE(round);
    const Tree tree = randomTree(random, 2 + 2 * round, static_cast<Lengths>(random.below(3)));
    checkPca(*tipKernel(tree, static_cast<KernelKind>(round % 6)), 1 + random.below(9));
  }
  const LinearKernel flat(noise(random, 40, 2));
  checkPca(flat, 5);
  CHECK(kernelPca(flat, 5).eigenvalues[2] == 0);
  checkPca(SubsetKernel(flat, {1, 5, 6, 20, 39}), 2);
  checkPca(MatrixKernel(MatrixXd::Ones(30, 30)), 3);
  checkPca(MatrixKernel(MatrixXd::Zero(30, 30)), 3);
}

TEST_CASE("learning: PCA finds every repeat of an eigenvalue") {
  std::string clade = "x";
  for (int level = 0; level < 3; ++level)
    clade = concat("(", clade, ",", clade, ",", clade, ",", clade, ")");
  const Tree tree = parse(clade + ";");
  for (const Index components : {3, 4, 16})
    checkPca(*tipKernel(tree, KernelKind::ancestors), components);
}

TEST_CASE("learning: CCA solves the regularised eigenproblem") {
  Random random(3);
  const Tree tree = randomTree(random, 20, Lengths::positive);
  const auto tips = tipKernel(tree, KernelKind::unrooted);
  const MatrixXd features = noise(random, 20, 4);
  const MatrixXd product = shrunken(*tips, 0.03) * shrunken(LinearKernel(features), 0.03);
  const Eigen::VectorXd expected =
      spectrumOf(product.transpose() * product).values.head(4).cwiseSqrt();

  std::vector<std::int32_t> reversed = range(0, 20);
  std::ranges::reverse(reversed);
  const Cca cca =
      kernelCca(kernelPca(*tips, 20), kernelPca(LinearKernel(features.colwise().reverse()), 20),
                reversed, {.regularization = 0.03, .permutations = 1});
  CHECK(cca.correlations.isApprox(expected, 1e-8));
  CHECK(cca.firstScores.dot(cca.secondScores) / 20 >= expected[0]);
}

TEST_CASE("learning: CCA finds a trait that follows the tree, and nothing in noise") {
  Random random(4);
  const Tree tree = randomTree(random, 60, Lengths::positive);
  const Pca tips = kernelPca(*tipKernel(tree, KernelKind::unrooted), 10);
  const auto pValue = [&](const MatrixXd& trait, std::uint64_t seed) {
    return kernelCca(tips, kernelPca(LinearKernel(trait), 10), range(0, 60),
                     {.permutations = 99, .seed = seed})
        .pValue;
  };
  CHECK(pValue(tips.scores.col(1) + 0.1 * noise(random, 60, 1), 0) == 0.01);
  double sum = 0;
  int alarms = 0;
  for (int round = 0; round < 100; ++round) {
    const double p = pValue(noise(random, 60, 1), round);
    sum += p;
    alarms += p <= 0.05 ? 1 : 0;
  }
  CHECK(sum / 100 == Approx(0.5).margin(0.1));
  CHECK(alarms <= 11);
}

TEST_CASE("learning: the SVM closes the duality gap") {
  Random random(5);
  for (const double cost : {0.01, 1.0, 50.0}) {
    MatrixXd features = noise(random, 50, 3);
    features.topRows(20).array() += 0.3;
    const MatrixXd gram = LinearKernel(features).gram();
    const Boundary boundary = separate(gram, {range(0, 20), 2 * cost}, {range(20, 50), cost});
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(50);
    for (std::size_t term = 0; term < boundary.objects.size(); ++term) {
      weights[boundary.objects[term]] = boundary.weights[term];
    }
    const Eigen::ArrayXd sums = gram * weights;
    const double penalty = weights.dot(sums.matrix()) / 2;
    const double loss = 2 * cost * (1 - boundary.bias - sums.head(20)).max(0).sum() +
                        cost * (1 + boundary.bias + sums.tail(30)).max(0).sum();
    CHECK(weights.sum() == Approx(0).margin(1e-9));
    CHECK(penalty + loss == Approx(weights.lpNorm<1>() - penalty).epsilon(1e-4));
  }
}

TEST_CASE("learning: cross-validation never sees the label it predicts") {
  Random random(6);
  std::vector<std::int32_t> labels(200);
  for (std::int32_t& label : labels) label = random.below(2);
  // These features let a model learn any labels by heart.
  const Svm svm = kernelSvm(LinearKernel(noise(random, 200, 200)), labels, {.cost = 1000});
  CHECK(svm.accuracy == Approx(0.5).margin(0.12));
  CHECK(svm.rocArea.value_or(0) == Approx(0.5).margin(0.15));
}

TEST_CASE("learning: the SVM gives unlabelled tips their clade's class") {
  const Tree tree = parse("((a,a,a,a,a),(b,b,b,b),(c,c,c,c),d);");
  const std::vector<std::int32_t> labels{0, 0, 0, 0, -1, 1, -1, 1, 1, -1, 2, 2, 2, 3};
  const Svm svm = kernelSvm(*tipKernel(tree, KernelKind::ancestors), labels, {});
  CHECK(std::vector{svm.predicted[4], svm.predicted[6], svm.predicted[9]} == std::vector{0, 1, 2});
  CHECK(svm.accuracy == Approx(10.0 / 11));
  CHECK(svm.baseline == Approx(4.0 / 11));
  CHECK(rocArea(std::vector{3.0, 2.0}, {1, 2, 4}) == Approx(3.5 / 6));
}
