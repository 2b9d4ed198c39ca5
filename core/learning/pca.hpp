#pragma once

#include "core/base/progress.hpp"
#include "core/kernels/kernel.hpp"

namespace phylodpp {

inline constexpr Eigen::Index componentLimit = 200;

struct Pca {
  // Of the centred kernel matrix, largest first. Those beyond its rank are exactly 0.
  Eigen::VectorXd eigenvalues;
  // A row for each object and a column for each component, whose squared norm is its eigenvalue.
  Eigen::MatrixXd scores;
  // The sum of all the eigenvalues, found or not.
  double total = 0;
  bool converged = true;
};

// Gives at most one component fewer than there are objects.
Pca kernelPca(const Kernel& kernel, Eigen::Index components,
              const Progress& progress = ignoreProgress);

}  // namespace phylodpp
