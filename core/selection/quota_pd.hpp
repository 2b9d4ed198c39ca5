#pragma once

#include "core/selection/max_pd.hpp"

namespace phylodpp {

// The set of greatest PD among those that meet the quotas, exactly. `start` is any such set, and
// is the answer if none is better. The better it is, the sooner the search ends.
std::vector<TipIndex> quotaMaxPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                                 const Quotas& quotas, std::vector<TipIndex> start);

}  // namespace phylodpp
