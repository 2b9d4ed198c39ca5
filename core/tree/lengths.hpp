// The lengths that distances are measured with.
#pragma once

#include <array>

#include "core/tree/tree.hpp"

namespace phylodpp {

enum class Lengths {
  given,  // as the file has them
  even,   // every tip lies 1 from the root, and the forks are spread evenly on the way
  unit,   // every branch counts 1
};

inline constexpr std::array<std::string_view, 3> lengthsNames{"given", "even", "unit"};

// Given, unless no tip has a length. Counting branches would then reward the lineages that
// taxonomists have divided most finely, so the tree is dated evenly.
Lengths defaultLengths(const Tree& tree);

// Given lengths that are of no use count as 1.
Lengths lengthsUsed(const Tree& tree, Lengths asked);

// The same nodes and names, with those lengths.
Tree measured(const Tree& tree, Lengths lengths);

}  // namespace phylodpp
