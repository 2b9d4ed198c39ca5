// The only place where the dense eigensolver is instantiated: it is slow to compile and to ship.
#include "core/kernels/spectrum.hpp"

#include <Eigen/Eigenvalues>

#include "core/base/error.hpp"

namespace phylodpp {

Spectrum spectrumOf(const Eigen::MatrixXd& symmetric) {
  if (symmetric.size() == 0) return {};
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
  if (solver.info() != Eigen::Success) {
    throw InputError("The kernel matrix has no eigenvalues: its numbers are too large.");
  }
  return {.values = solver.eigenvalues().reverse(),
          .vectors = solver.eigenvectors().rowwise().reverse()};
}

}  // namespace phylodpp
