#include "core/sequences/tip_lengths.hpp"

#include <algorithm>
#include <limits>

#include "core/base/short_calls.hpp"

namespace phylodpp {
namespace {

// A leaf is compared with every second of this many leaves on either side of it.
constexpr std::int32_t reach = 128;

}  // namespace

void fitTipLengths(JoinedTree& tree, const SequenceDistances& distances,
                   std::span<const RecordIndex> records) {
  const auto count = static_cast<std::int32_t>(records.size());
  const std::vector<double> depths = tree.depths();
  std::vector<std::int32_t> leaves;
  // The depth at which each leaf parts from the one before it.
  std::vector<double> partings;
  for (const std::int32_t node : tree.preorder()) {
    if (partings.size() == leaves.size()) {
      partings.push_back(tree.parents[node] < 0 ? 0 : depths[tree.parents[node]]);
    }
    if (node < count) leaves.push_back(node);
  }

  std::vector<RecordIndex> others;
  std::vector<double> onTree;
  std::vector<float> measured;
  forEachIn(0, count, [&](std::int32_t at) {
    const std::int32_t leaf = leaves[at];
    others.clear();
    onTree.clear();
    for (const std::int32_t step : {-1, 1}) {
      double parting = std::numeric_limits<double>::infinity();
      for (std::int32_t away = 1; away <= std::min(reach, step < 0 ? at : count - 1 - at); ++away) {
        const std::int32_t other = at + step * away;
        parting = std::min(parting, partings[std::max(other, other - step)]);
        if (away % 2 == 0) continue;
        others.push_back(records[leaves[other]]);
        onTree.push_back(depths[leaf] + depths[leaves[other]] - 2 * parting);
      }
    }
    if (others.empty()) return;
    measured.resize(others.size());
    distances.measure(records[leaf], others, measured.data());
    double excess = 0;
    for (std::size_t other = 0; other < others.size(); ++other) {
      excess += measured[other] - onTree[other];
    }
    // Half, since the neighbours' branches take up the other half.

    tree.lengths[leaf] = std::max(0.0, tree.lengths[leaf] + excess / (2.0 * others.size()));
  });
}

}  // namespace phylodpp
