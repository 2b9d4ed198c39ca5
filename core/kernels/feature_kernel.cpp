#include "core/kernels/feature_kernel.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"

namespace phylodpp {
namespace {

constexpr Eigen::Index featureCellLimit = 100'000'000;

Eigen::Index widthOf(const Trait& trait) {
  return trait.isClass ? 1 + static_cast<Eigen::Index>(std::ranges::max(trait.values)) : 1;
}

}  // namespace

Eigen::MatrixXd LinearKernel::times(const Eigen::MatrixXd& columns) const {
  const Eigen::MatrixXd totals = features_.transpose() * columns;
  return features_ * totals;
}

Eigen::MatrixXd LinearKernel::among(std::span<const std::int32_t> objects) const {
  const Eigen::Index count = std::ssize(objects);
  requireAtMost(matrixLimit, count, "A kernel matrix", "rows");
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(count, count);
  addProducts(matrix, features_(objects, Eigen::placeholders::all));
  mirrorLowerTriangle(matrix);
  return matrix;
}

Eigen::MatrixXd traitFeatures(std::span<const Trait> traits) {
  const Eigen::Index count = std::ssize(traits.front().values);
  Eigen::Index width = 0;
  for (const Trait& trait : traits) width += widthOf(trait);
  requireAtMost(featureCellLimit / count, width, concat("A kernel on ", counted(count, "row")),
                "measurements and classes");
  Eigen::MatrixXd features = Eigen::MatrixXd::Zero(count, width);
  Eigen::Index first = 0;
  for (const Trait& trait : traits) {
    auto block = features.middleCols(first, widthOf(trait));
    first += block.cols();
    const auto [lowest, highest] = std::ranges::minmax(trait.values);
    if (lowest == highest) continue;
    for (Eigen::Index row = 0; row < count; ++row) {
      const double value = trait.values[row];
      if (trait.isClass) {
        block(row, static_cast<Eigen::Index>(value)) = 1;
      } else {
        block(row, 0) = (value - lowest) / (highest - lowest);
      }
    }
    for (auto column : block.colwise()) column.array() -= column.mean();
    block *= std::sqrt(static_cast<double>(count) / block.squaredNorm());
  }
  return features;
}

void addProducts(Eigen::MatrixXd& gram, const Eigen::MatrixXd& features) {
  if (features.cols() > 0) gram.selfadjointView<Eigen::Lower>().rankUpdate(features);
}

void mirrorLowerTriangle(Eigen::MatrixXd& gram) {
  for (Eigen::Index first = 0; first < gram.cols(); ++first) {
    for (Eigen::Index second = first + 1; second < gram.rows(); ++second) {
      gram(first, second) = gram(second, first);
    }
  }
}

double makeGaussian(Eigen::MatrixXd& gram, std::optional<double> sigma) {
  if (sigma && !(*sigma > 0 && std::isfinite(*sigma))) {
    throw InputError("Sigma must be above 0, not ", *sigma, ".");
  }
  const Eigen::VectorXd squares = gram.diagonal();
  const double variance = squares.mean() - gram.mean();
  // Where all objects are alike, the variance is rounding error.
  const double width = sigma.value_or(
      variance > 1e-11 * squares.mean() ? std::sqrt(variance) : 1 + std::sqrt(squares.mean()));
  for (Eigen::Index column = 0; column < gram.cols(); ++column) {
    for (Eigen::Index row = column; row < gram.rows(); ++row) {
      const double squared = std::max(0.0, squares[row] + squares[column] - 2 * gram(row, column));
      gram(row, column) = std::exp(-squared / width / width / 2);
    }
  }
  mirrorLowerTriangle(gram);
  return width;
}

}  // namespace phylodpp
