#pragma once

#include <optional>
#include <string>

#include "core/sampling/quotas.hpp"

namespace phylodpp {

// A request as it arrives, with names already turned into tips. Plan checks it and fills in what is
// left out. Numbers are doubles so that 2.5 can be refused rather than cut.
struct Request {
  std::optional<double> k;
  std::string method;  // empty: whichever suits the rest
  std::string kernel = "auto";
  double seed = 0;
  double draws = 1;
  double firstDraw = 0;
  std::optional<double> steps;
  std::optional<double> strength;
  std::optional<double> radius;
  bool binary = false;
  TipRules tips;
  GroupRules groups;
};

}  // namespace phylodpp
