// A quick tree of sequences: a guide for picking, and no phylogeny.
#pragma once

#include "core/base/progress.hpp"
#include "core/sequences/distances.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

struct GuideTree {
  // Rooted at its midpoint, without labels.
  Tree tree;
  std::vector<RecordIndex> recordOfTip;
  // How many different sequences it holds. Identical ones are sister tips at distance 0.
  std::int32_t distinct;
};

// Records without a known letter are left out. The tree does not depend on the records' order.
GuideTree guideTree(const Sequences& sequences, const SequenceDistances& distances,
                    const Progress& progress = ignoreProgress);

}  // namespace phylodpp
