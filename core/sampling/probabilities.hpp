#pragma once

#include <vector>

#include "core/base/progress.hpp"
#include "core/sampling/network.hpp"

namespace phylodpp {

// Each tip's exact chance of being in a k-DPP draw under a tree kernel. k lies strictly between the
// numbers of kept and of eligible tips.
std::vector<double> inclusionProbabilities(const Network& network, const Candidates& candidates,
                                           TipIndex k, const Progress& progress = ignoreProgress);

// The log of the chance that a draw is exactly `tips`: all the kept ones and some free ones.
double logSetProbability(const Network& network, const Candidates& candidates,
                         std::span<const TipIndex> tips);

}  // namespace phylodpp
