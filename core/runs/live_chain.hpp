#pragma once

#include "core/runs/drawing.hpp"
#include "core/selection/scores.hpp"

namespace phylodpp {

struct ChainFrame : ChainStep {
  std::vector<TipIndex> members;  // ascending
  std::optional<double> logDet;
};

// A chain that runs as it is watched. After the plan's steps it holds the draw that sample() makes
// when those steps are asked for.
class LiveChain {
 public:
  LiveChain(const Tree& tree, const Request& request);

  const Plan& plan() const { return plan_; }
  // Begins that draw of the plan from its uniform start.
  void restart(std::int64_t draw);
  // The frame shows the last of the steps.
  ChainFrame advance(std::int64_t steps);

 private:
  Plan plan_;
  Scorer scorer_;
  std::unique_ptr<Chain> chain_;
  Random random_{0};
};

}  // namespace phylodpp
