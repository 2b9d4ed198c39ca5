#pragma once

#include "core/runs/settings.hpp"

namespace phylodpp {

// Settings, with their names and columns turned into tips and numbers. Plan checks it, and fills in
// what is left out. A caller that has no table can set the fields below directly.
struct Request : Settings {
  TipRules tips;
  GroupRules groups;
  // By tip, or empty.
  std::vector<double> costs;
  std::vector<double> risks;  // the chance of extinction
  std::vector<double> ranks;  // the higher, the more preferred
};

}  // namespace phylodpp
