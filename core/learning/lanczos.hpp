#pragma once

#include "core/base/progress.hpp"
#include "core/kernels/kernel.hpp"
#include "core/kernels/spectrum.hpp"

namespace phylodpp {

struct LeadingSpectrum {
  Spectrum spectrum;
  // False where the work ran out first, as it can when many eigenvalues are nearly equal.
  bool converged = true;
};

// The `count` largest eigenpairs of the centred kernel matrix, from its products alone.
// `count` is less than the number of objects.
LeadingSpectrum leadingCentredSpectrum(const Kernel& kernel, Eigen::Index count,
                                       const Progress& progress);

}  // namespace phylodpp
