#pragma once

#include <Eigen/Core>

namespace phylodpp {

// The most rows that a user is made to wait for.
inline constexpr Eigen::Index spectrumLimit = 2500;

// Eigenvalues, largest first, and their unit eigenvectors as columns.
struct Spectrum {
  Eigen::VectorXd values;
  Eigen::MatrixXd vectors;
};

// Every eigenpair, in cubic time. Only the lower triangle is read.
Spectrum spectrumOf(const Eigen::MatrixXd& symmetric);

}  // namespace phylodpp
