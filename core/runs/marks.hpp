// The marks that a sample's two scores are read against: chance on one side, the best on the other.
// They follow the request's k, lengths, lists, weights and quotas, whatever its method.
#pragma once

#include "core/runs/optimise.hpp"

namespace phylodpp {

// The request for one plain run of `method`. It keeps its risks and budget only for max-pd.
Request problemFor(const Tree& asRead, Request request, Method method);

// The PD that max-pd maximises without risks, and the weighted mean distance to the nearest pick.
struct ScorePair {
  double diversity = 0;
  double distance = 0;
};

std::vector<ScorePair> scorePairs(const Tree& asRead, const Request& request,
                                  const std::vector<std::vector<TipIndex>>& sets);

std::vector<ScorePair> uniformScores(const Tree& asRead, const Request& request, int draws);

// The best diversity for max-pd, or the best distance for medoids.
Optimality bestMark(const Tree& asRead, const Request& request, Method method,
                    const Progress& progress);

// What `balanced` reaches at each balance.
std::vector<ScorePair> frontier(const Tree& asRead, const Request& request,
                                std::span<const double> balances, const Progress& progress);

}  // namespace phylodpp
