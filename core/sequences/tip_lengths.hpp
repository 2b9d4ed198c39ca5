#pragma once

#include "core/sequences/distances.hpp"
#include "core/sequences/joining.hpp"

namespace phylodpp {

// Neighbour joining measures a leaf's branch against the whole tree, most of it remote. But which
// leaf is typical of a clade depends on its neighbours, so this fits the branch to its distances
// from them. Leaf i is `records[i]`, and the tree must hang from an inner node.
void fitTipLengths(JoinedTree& tree, const SequenceDistances& distances,
                   std::span<const RecordIndex> records);

}  // namespace phylodpp
