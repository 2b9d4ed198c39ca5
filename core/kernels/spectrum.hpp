#pragma once

#include <Eigen/Core>

namespace phylodpp {

// Eigenvalues, largest first, and their unit eigenvectors as columns.
struct Spectrum {
  Eigen::VectorXd values;
  Eigen::MatrixXd vectors;
};

// Every eigenpair, in cubic time. Only the lower triangle is read.
Spectrum spectrumOf(const Eigen::MatrixXd& symmetric);

}  // namespace phylodpp
