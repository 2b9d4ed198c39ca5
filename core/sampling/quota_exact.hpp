// Exact draws under quotas. No way is quick for every request: the sets can be the perfect
// matchings of a graph. Whether one of these is quick does not depend on the seed.
#pragma once

#include <memory>

#include "core/sampling/group_tilt.hpp"
#include "core/sampling/sampler.hpp"
#include "core/sampling/weighted_determinant.hpp"

namespace phylodpp {

// Lists every set with its chance. For any kernel and strength, where canList() holds.
bool canList(const OpenGroups& open, bool byMatrix);
std::unique_ptr<Sampler> listingSampler(const OpenGroups& open, WeightedDeterminant weights,
                                        double strength);

// Draws from the tilted k-DPP until the quotas are met. For a tree kernel at strength 1, where few
// groups are bound by their limits. Null where too few draws would meet them.
std::unique_ptr<Sampler> rejectionSampler(const OpenGroups& open, const GroupTilt& tilt);

}  // namespace phylodpp
