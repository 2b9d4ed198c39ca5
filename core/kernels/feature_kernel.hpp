// Kernels on objects that are described by numbers.
#pragma once

#include <optional>

#include "core/kernels/kernel.hpp"

namespace phylodpp {

// The dot product of rows. It forms no matrix.
class LinearKernel : public Kernel {
 public:
  explicit LinearKernel(Eigen::MatrixXd features) : features_(std::move(features)) {}

  Eigen::Index size() const override { return features_.rows(); }
  double entry(Eigen::Index row, Eigen::Index column) const override {
    return features_.row(row).dot(features_.row(column));
  }
  Eigen::MatrixXd times(const Eigen::MatrixXd& columns) const override;
  Eigen::MatrixXd among(std::span<const std::int32_t> objects) const override;

 private:
  Eigen::MatrixXd features_;
};

// One column of a table: measurements, or classes numbered from 0.
struct Trait {
  std::vector<double> values;
  bool isClass = false;
};

// A column for each measurement and each class. Every trait has mean 0 and variance 1 in all, so
// that its unit does not matter. A trait that does not vary gives zeros.
Eigen::MatrixXd traitFeatures(std::span<const Trait> traits);

// Adds the dot products of the rows of `features` to the lower triangle of `gram`.
void addProducts(Eigen::MatrixXd& gram, const Eigen::MatrixXd& features);
void mirrorLowerTriangle(Eigen::MatrixXd& gram);

// Turns a kernel matrix into exp(-d^2 / (2 sigma^2)) of its distances d, and returns sigma.
// By default 2 sigma^2 is the mean of d^2.
double makeGaussian(Eigen::MatrixXd& gram, std::optional<double> sigma);

}  // namespace phylodpp
