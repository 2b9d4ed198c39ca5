#pragma once

#include "core/runs/plan.hpp"

namespace phylodpp {

// Each pick that is not kept gives way to the best-ranked tip among those that have it as their
// nearest pick. That tip must be free, in the same group where there are limits, and no dearer
// where there is a budget. Returns how many gave way.
TipIndex giveWay(const Plan& plan, std::span<TipIndex> picks);

}  // namespace phylodpp
