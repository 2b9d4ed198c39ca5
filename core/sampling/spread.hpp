// The kernel of the method `spread` (docs/mathematics.md).
#pragma once

#include "core/sampling/network.hpp"

namespace phylodpp {

// A tree k-DPP cuts the tree into k pieces and takes a tip from each. These resistances put the
// cuts above clades that are large and deep, and these qualities favour the typical tips of a
// piece.
//
// The law depends only on the unrooted tree that joins the eligible tips: not on the root, the
// order of children, or nodes with one child. k only tells the network where to start its search
// for z.
Network spreadNetwork(const Tree& tree, const Candidates& candidates, TipIndex k);

}  // namespace phylodpp
