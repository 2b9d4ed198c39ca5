#pragma once

#include "core/base/progress.hpp"
#include "core/runs/request.hpp"

namespace phylodpp {

// What the second halves of several chains show.
struct Diagnostics {
  // "mixed", "not-mixed" or "separate-modes".
  std::string verdict;
  std::string method;
  double steps = 0;
  // Of log det, or of PD where identical tips make a determinant 0.
  double rHat = 1;
  double effectiveSize = 0;
  // Like rHat, but of which tips the chains hold. Different sets can have equal determinants.
  double tipRHat = 1;
  // Those that one chain nearly always holds and another, or the exact draws, nearly never.
  std::vector<TipIndex> stuckTips;
  // Nothing where a determinant is 0.
  std::optional<double> meanLogDet;
  // The next two are known only where exact draws can be made.
  std::optional<double> exactMeanLogDet;
  // Between the two means, in standard deviations of the exact draws.
  std::optional<double> distanceFromExact;
  // mixingBound() at a total variation of 0.01: for the paper's chain and kernel, without rules.
  std::optional<double> mixingBound;
};

// Runs the request's draws as its chains.
Diagnostics diagnose(const Tree& tree, const Request& request,
                     const Progress& progress = ignoreProgress);

}  // namespace phylodpp
