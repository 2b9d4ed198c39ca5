// What a user can ask for, in names and columns. options.cpp says what each field means.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sampling/quotas.hpp"

namespace phylodpp {

// A test of a tip's value. With several values, = means any of them and != means none.
struct Condition {
  std::string column;
  std::string op;
  std::vector<std::string> values;
};

// A clade or a tip: by its node's number if that is given, else by its label.
struct CladeName {
  std::string label;
  std::optional<double> node;
};

// The tips that any of the parts name.
struct TipChoice {
  std::vector<std::string> names;
  // A JavaScript regular expression, so the caller runs it and gives the tips that it matches.
  std::string pattern;
  std::vector<TipIndex> patternTips;
  std::vector<Condition> where;
  std::vector<CladeName> clades;
};

struct Share {
  std::string group;
  double amount = 0;
};

// Either a rule, "even" or "size", or a target for each group.
struct Shares {
  std::string rule;
  std::vector<Share> targets;
};

// Numbers are doubles so that 2.5 can be refused rather than cut. Empty text means "not given".
struct Settings {
  std::optional<double> k;
  std::optional<double> extra;
  std::string method;
  std::string kernel = "auto";
  std::string lengths;
  double seed = 0;
  double draws = 1;
  double firstDraw = 0;
  std::optional<double> steps;
  std::optional<double> strength;
  std::optional<double> radius;
  std::optional<double> identity;
  bool binary = false;
  std::optional<double> balance;
  std::string cost;
  std::optional<double> budget;
  std::string risk;

  std::vector<Condition> where;
  std::string minDate;
  std::string maxDate;
  std::string dateColumn;
  std::optional<TipChoice> only;
  std::string nameFields;

  std::optional<TipChoice> keep;
  std::optional<TipChoice> exclude;
  bool ignoreExcluded = false;
  std::optional<TipChoice> focal;
  std::optional<double> context;
  std::optional<double> contextWithin;

  std::string weight;
  std::optional<double> missingWeight;
  std::string prefer;
  bool preferLowest = false;

  std::vector<std::string> groupBy;
  std::vector<CladeName> groupClades;
  std::optional<double> minPerGroup;
  std::optional<double> maxPerGroup;
  std::vector<GroupRule> quotas;
  std::optional<Shares> shares;
};

}  // namespace phylodpp
