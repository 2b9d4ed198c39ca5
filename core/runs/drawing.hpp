// The methods that draw at random, and max-det.
#pragma once

#include "core/runs/plan.hpp"
#include "core/sampling/chain.hpp"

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

std::unique_ptr<Chain> makeChain(const Plan& plan);
// For the law of the plan's chain. Null where no way to draw from it exactly is quick enough.
std::unique_ptr<Sampler> makeExactSampler(const Plan& plan);

// With quotas, the draws are exact where that is quick, unless steps were asked for.
Drawn drawAll(const Plan& plan, const Progress& progress);

}  // namespace phylodpp
