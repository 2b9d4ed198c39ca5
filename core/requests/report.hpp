// A sample with the facts about it.
#pragma once

#include "core/requests/resolve.hpp"
#include "core/runs/sample.hpp"

namespace phylodpp {

Facts factsOf(const Resolved& run, const Plan& plan, const Sample& sample);

// For each tip, whether it is among `picks` and why.
struct Reasons {
  std::vector<std::string> reasons;
  std::vector<std::int32_t> reasonOfTip;
};

Reasons reasonsFor(const Resolved& run, const Plan& plan, std::span<const TipIndex> picks);

}  // namespace phylodpp
