// Regularised kernel CCA. With centred matrices and kappa = regularization * trace for each,
//
//   [0  K1 K2; K2 K1  0] xi = rho [(K1 + kappa1 I)^2  0; 0  (K2 + kappa2 I)^2] xi
//
// is solved on the leading principal components of each kernel.
#pragma once

#include "core/learning/pca.hpp"

namespace phylodpp {

inline constexpr std::int32_t permutationLimit = 1'000'000;

struct CcaSettings {
  double regularization = 0.01;
  std::int32_t permutations = 999;
  std::uint64_t seed = 0;
};

struct Cca {
  // The values of rho, largest first.
  Eigen::VectorXd correlations;
  // The objects on the first pair of canonical directions, with variance 1.
  Eigen::VectorXd firstScores;
  Eigen::VectorXd secondScores;
  // The largest rho after each shuffle of the pairing.
  Eigen::VectorXd shuffled;
  double pValue = 1;
};

// Row i of `first` and row partners[i] of `second` are the same object.
Cca kernelCca(const Pca& first, const Pca& second, std::span<const std::int32_t> partners,
              const CcaSettings& settings, const Progress& progress = ignoreProgress);

}  // namespace phylodpp
