// What is true of a run. The summary, the notices and the methods paragraph are worded from this.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

struct FilterCount {
  // The end of "tips ...", as in `whose "host" is "cow"`.
  std::string rule;
  // After this filter and those before it.
  TipIndex left = 0;
};

struct GroupCount {
  std::string name;
  // Those that take part, and those of them that could be picked.
  TipIndex tips = 0;
  TipIndex eligible = 0;
  // In the first draw.
  TipIndex picks = 0;
  // The group of the tips that have no value.
  bool missing = false;
  bool hasOwnLimits = false;
};

struct RiskFacts {
  std::string source;
  TipIndex assumed = 0;
  double assumedChance = 0;
  // Of rooted PD: if nothing is done, and if the first draw is rescued.
  double expectedLoss = 0;
  double expectedLossWithPicks = 0;
};

struct Facts {
  std::vector<FilterCount> filters;
  // Tips that are neither filtered out nor ignored, and those of them that could be picked.
  TipIndex counted = 0;
  TipIndex eligible = 0;
  // All kept tips; those that a filter or an exclusion would have barred; and how they were named.
  TipIndex kept = 0;
  TipIndex keptAnyway = 0;
  std::vector<std::string> keptAs;
  TipIndex focal = 0;
  TipIndex context = 0;
  TipIndex excluded = 0;
  std::vector<std::string> excludedAs;
  TipIndex missingWeights = 0;
  double missingWeight = 0;
  // The columns of files that the run depends on.
  std::vector<std::string> columns;
  std::optional<RiskFacts> risk;

  // The rest is known only after the picks are made.
  bool usesSeed = false;
  std::vector<GroupCount> groups;
  std::optional<double> spent;
  // As in Sample.
  std::optional<double> tiedPicks;
  TipIndex gaveWay = 0;
  bool identicalPicks = false;
};

}  // namespace phylodpp
