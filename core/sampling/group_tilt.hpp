#pragma once

#include <vector>

#include "core/sampling/network.hpp"
#include "core/sampling/open_groups.hpp"

namespace phylodpp {

// A DPP in which each open group has its own z, chosen so that its mean count lies within its
// limits. Given the counts, that changes no law. So the search need not succeed: a good tilt only
// makes the sets that meet the quotas common.
struct GroupTilt {
  // The settled groups must not have been applied to `network`. There is at least one place.
  GroupTilt(Network network, const OpenGroups& open);

  // The network with the tilts in its qualities.
  Network tiltedNetwork(const OpenGroups& open) const;

  Network network;  // with the settled groups kept or barred
  // By group. One that its limits do not bind has `looseLogZ`; one held up by its minimum has more.
  std::vector<double> logZs;
  double looseLogZ = 0;
  // By tip: its chance of being in a draw of any size.
  RawVector<double> chances;
  // By group: the variance of its count if its tips were independent. The true one is smaller.
  std::vector<double> variances;
};

}  // namespace phylodpp
