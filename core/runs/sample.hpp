#pragma once

#include "core/runs/optimise.hpp"
#include "core/selection/scores.hpp"

namespace phylodpp {

struct Sample {
  std::string method;
  std::string kernel;
  TipIndex k = 0;
  std::optional<double> steps;
  std::optional<Optimality> optimality;
  std::vector<std::string> notices;
  // Each draw's k tips, ascending, one draw after another.
  std::vector<TipIndex> tips;
  // One for each draw, if they were asked for.
  std::vector<Scores> scores;
};

Sample sample(const Plan& plan, bool withScores, const Progress& progress = ignoreProgress);

}  // namespace phylodpp
