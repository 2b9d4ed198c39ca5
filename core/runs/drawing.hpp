// The methods that draw at random, and max-det.
#pragma once

#include "core/runs/plan.hpp"

namespace phylodpp {

struct Drawn {
  // Each draw's k tips, one draw after another.
  std::vector<TipIndex> tips;
  // Where a Markov chain ran: its steps for each draw. The draws are otherwise exact.
  std::optional<double> steps;
};

// Whether the plan's k-DPP is that of a matrix. Otherwise it is that of networkOf().
bool drawsFromMatrix(const Plan& plan);
Network networkOf(const Plan& plan);

Drawn drawAll(const Plan& plan, const Progress& progress);

}  // namespace phylodpp
