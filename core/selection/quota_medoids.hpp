#pragma once

#include "core/sampling/quotas.hpp"
#include "core/selection/medoids.hpp"

namespace phylodpp {

// medoids() among the sets that meet the quotas. The bound tells how far from the best it may be.
Medoids quotaMedoids(const Tree& tree, const Candidates& candidates, const Quotas& quotas,
                     const TipCost& cost, TipIndex k, const Progress& progress = ignoreProgress);

}  // namespace phylodpp
