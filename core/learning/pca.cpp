#include "core/learning/pca.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/learning/distances.hpp"
#include "core/learning/lanczos.hpp"

namespace phylodpp {

Pca kernelPca(const Kernel& kernel, Eigen::Index components, const Progress& progress) {
  if (kernel.size() < 2) throw InputError("Principal components need at least 2 objects.");
  const double uncentred = kernel.diagonal().sum();
  if (!std::isfinite(uncentred * uncentred)) {
    throw InputError("The kernel's values are too large to square. Use a larger unit of length.");
  }
  auto [spectrum, converged] =
      leadingCentredSpectrum(kernel, std::min(components, kernel.size() - 1), progress);
  for (Eigen::Index component = 0; component < spectrum.values.size(); ++component) {
    double& value = spectrum.values[component];
    if (value <= 1e-13 * uncentred) value = 0;
    // An eigenvector's sign is free. Its largest entry is made positive.
    auto scores = spectrum.vectors.col(component);
    scores *= std::copysign(std::sqrt(value), scores.maxCoeff() + scores.minCoeff());
  }
  return {.eigenvalues = std::move(spectrum.values),
          .scores = std::move(spectrum.vectors),
          .total = distancesToCentre(kernel).squaredNorm(),
          .converged = converged};
}

}  // namespace phylodpp
