#pragma once

#include "core/runs/optimise.hpp"
#include "core/selection/scores.hpp"

namespace phylodpp {

struct Sample {
  std::string method;
  std::string kernel;
  std::string lengths;
  TipIndex k = 0;
  std::optional<double> steps;
  // Of the picks as the method made them, so it is left out once any has given way.
  std::optional<Optimality> optimality;
  // These three are of the first draw.
  std::optional<TipIndex> tiedPicks;
  TipIndex gaveWay = 0;
  // Whether two picks lie at distance 0, although the method avoids that where it can.
  bool identicalPicks = false;
  // Each draw's k tips, ascending, one draw after another.
  std::vector<TipIndex> tips;
  // One for each draw, if they were asked for.
  std::vector<Scores> scores;
};

Sample sample(const Plan& plan, bool withScores, const Progress& progress = ignoreProgress);

// The same report on tips that were picked elsewhere, as a cover by identity is.
Sample sampleOf(const Plan& plan, std::vector<TipIndex> tips, bool withScores);

}  // namespace phylodpp
