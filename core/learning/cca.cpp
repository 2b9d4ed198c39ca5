#include "core/learning/cca.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/kernels/spectrum.hpp"

namespace phylodpp {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Unit eigenvectors times lambda / (lambda + kappa). The values of rho are the singular values of
// the product of two of these.
MatrixXd shrunkenAxes(const Pca& pca, double regularization, std::string_view which) {
  const Index rank = (pca.eigenvalues.array() > 0).count();
  if (rank == 0) {
    throw InputError("Under the ", which,
                     " kernel all objects are alike, so nothing can correlate.");
  }
  MatrixXd axes = pca.scores.leftCols(rank);
  for (Index axis = 0; axis < rank; ++axis) {
    const double value = pca.eigenvalues[axis];
    axes.col(axis) *= std::sqrt(value) / (value + regularization * pca.total);
  }
  return axes;
}

// Of the square of `cross`, whose eigenvectors mix its columns.
Spectrum squaredSingularValues(const MatrixXd& cross) {
  return spectrumOf(cross.transpose() * cross);
}

VectorXd standardScores(const MatrixXd& axes, const MatrixXd& mixture) {
  const MatrixXd scores = axes * mixture;
  return scores.normalized() * std::sqrt(static_cast<double>(scores.size()));
}

}  // namespace

Cca kernelCca(const Pca& first, const Pca& second, std::span<const std::int32_t> partners,
              const CcaSettings& settings, const Progress& progress) {
  if (!(settings.regularization > 0) || std::isinf(settings.regularization)) {
    throw InputError("The regularization must be above 0: without it, noise correlates perfectly.");
  }
  const MatrixXd fixed = shrunkenAxes(first, settings.regularization, "first");
  const MatrixXd moving = shrunkenAxes(second, settings.regularization, "second");
  std::vector<std::int32_t> order(partners.begin(), partners.end());
  const auto paired = [&] { return MatrixXd(moving(order, Eigen::placeholders::all)); };

  Cca result;
  const MatrixXd cross = fixed.transpose() * paired();
  const Spectrum squares = squaredSingularValues(cross);
  result.correlations =
      squares.values.head(std::min(cross.rows(), cross.cols())).cwiseMax(0).cwiseSqrt();
  const MatrixXd mixture = squares.vectors.leftCols(1);
  result.secondScores = standardScores(paired(), mixture);
  result.firstScores = standardScores(fixed, cross * mixture);

  Random random(settings.seed);
  result.shuffled.resize(settings.permutations);
  for (std::int32_t round = 0; round < settings.permutations; ++round) {
    random.shuffleFront(std::span(order), static_cast<std::int32_t>(order.size()));
    const double square = squaredSingularValues(fixed.transpose() * paired()).values[0];
    result.shuffled[round] = std::sqrt(std::max(0.0, square));
    if (round % 16 == 0) progress(static_cast<double>(round) / settings.permutations);
  }
  // Ties count against the finding, also those that rounding has split.
  const Index asLarge = (result.shuffled.array() >= result.correlations[0] * (1 - 1e-7)).count();
  result.pValue = static_cast<double>(asLarge + 1) / (settings.permutations + 1);
  return result;
}

}  // namespace phylodpp
