#pragma once

#include <vector>

#include "core/base/random.hpp"
#include "core/kernels/kernel.hpp"
#include "core/kernels/spectrum.hpp"

namespace phylodpp {

// The exact k-DPP of any kernel, by its eigenvectors (Kulesza and Taskar). Cubic in the number of
// objects. The symmetric polynomials are kept as logs, so that no k overflows.
class SpectralSampler {
 public:
  // Where k exceeds the kernel's rank, the law is the limit of adding a little to the diagonal.
  SpectralSampler(const Kernel& kernel, int k);

  // Ascending.
  std::vector<std::int32_t> draw(Random& random) const;
  Eigen::VectorXd inclusionProbabilities() const;
  // The log of the sum of the determinants of all sets of k.
  double logNormalizer() const { return logPolynomials_(k_, spectrum_.values.size()); }

 private:
  // The chance that the last of the first `count` eigenvectors is among `wanted` taken from them.
  double chanceOfLast(Eigen::Index wanted, Eigen::Index count) const;

  int k_;
  Spectrum spectrum_;
  // Entry (j, m) is for degree j in the first m eigenvalues.
  Eigen::MatrixXd logPolynomials_;
};

}  // namespace phylodpp
