#pragma once

#include "core/base/progress.hpp"
#include "core/runs/request.hpp"

namespace phylodpp {

// Of log det, over the second half of several chains.
struct Diagnostics {
  double steps = 0;
  double rHat = 1;
  double effectiveSize = 0;
  double meanLogDet = 0;
  // The rest are known only for the k-DPP itself.
  std::optional<double> exactMeanLogDet;
  // Between the two means, in standard deviations of the exact draws.
  std::optional<double> distanceFromExact;
  // Theorem 3.5 at a total variation of 0.01: for `ancestors`, without rules.
  std::optional<double> mixingBound;
};

// Runs the request's draws as its chains.
Diagnostics diagnose(const Tree& tree, const Request& request,
                     const Progress& progress = ignoreProgress);

}  // namespace phylodpp
