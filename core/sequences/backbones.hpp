// Neighbour joining for more sequences than a matrix can hold.
#pragma once

#include "core/base/progress.hpp"
#include "core/sequences/distances.hpp"
#include "core/sequences/joining.hpp"

namespace phylodpp {

inline constexpr std::int32_t usualBackbone = 512;

// Joins a backbone of some of the sequences, sends each of the others to the edge where it fits
// best, and does the same within every edge. That takes about n log n distances, and still gives
// back the tree of distances that are additive. Leaf i is `records[i]`; there is at least one.
JoinedTree joinByBackbones(const SequenceDistances& distances, std::span<const RecordIndex> records,
                           const Progress& progress = ignoreProgress,
                           std::int32_t backboneSize = usualBackbone);

}  // namespace phylodpp
