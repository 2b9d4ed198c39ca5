// Profiles repeat themselves within a clade: a cherry shows at most four patterns of presence,
// however many genes there are. The profile kernel does its work once for each pattern.
#pragma once

#include <cstdint>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// A state from 0 for each tip and profile. A state equal to the number of states means unknown.
struct Profiles {
  std::int32_t count = 0;
  std::vector<std::uint8_t> states;  // all of the first tip's, then all of the second's, ...
};

// The distinct patterns of one clade, numbered in the order in which the profiles first show them.
struct CladePatterns {
  std::int32_t count = 0;
  // This clade's part of each of its parent's patterns. For the root, of each profile.
  std::vector<std::int32_t> within;
  // For a tip, the state of each pattern.
  std::vector<std::uint8_t> states;
};

// Indexed by NodeId.
std::vector<CladePatterns> cladePatterns(const Tree& tree, const Profiles& profiles);

}  // namespace phylodpp
