#pragma once

#include <algorithm>
#include <vector>

#include "core/sampling/quotas.hpp"

namespace phylodpp {

enum class PdKind { rooted, unrooted };

// The tips may come in any order.
double pdOf(const Tree& tree, PdKind kind, std::span<const TipIndex> tips);

// The k eligible tips of greatest PD that include `kept`, exactly, in O(n log k). Every prefix that
// holds the kept tips is the best set of its own size, but for the first tip alone when unrooted.
std::vector<TipIndex> maxPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                            std::span<const TipIndex> kept, TipIndex k);

// A good set that meets the quotas, for quotaMaxPd() to start from.
std::vector<TipIndex> greedyPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                               const Quotas& quotas, TipIndex k);

// The PD of a set as it grows.
class GrowingPd {
 public:
  GrowingPd(const Tree& tree, PdKind kind);

  double gain(TipIndex tip) const;
  void add(TipIndex tip);
  // Calls visit(tip, gain) for each tip from `first` up to `end`, sooner than gain() would.
  template <typename Visit>
  void forEachGain(TipIndex first, TipIndex end, Visit visit) const {
    while (first < end) {
      const NodeId clade = cladeOffPath(tree_.tipNode(first));
      const NodeId junction = junctionOf(clade);
      for (const TipIndex stop = std::min(end, tree_.firstTip(tree_.end(clade))); first < stop;
           ++first) {
        visit(first, gainFrom(junction, tree_.tipNode(first)));
      }
    }
  }

 private:
  // The largest clade around a tip that holds no member, or else the tip.
  NodeId cladeOffPath(NodeId node) const;
  NodeId junctionOf(NodeId clade) const { return onPath_[clade] ? clade : tree_.parent(clade); }
  double gainFrom(NodeId junction, NodeId node) const {
    if (top_ == noNode) return 0;
    return levels_[node] - levels_[junction] +
           (junction < top_ ? levels_[top_] - levels_[junction] : 0);
  }

  const Tree& tree_;
  std::vector<double> levels_;
  std::vector<NodeId> jumps_;  // to ancestors, so that any climb takes O(log n) steps (Myers 1983)
  std::vector<bool> onPath_;   // from the root to a member
  NodeId top_;                 // where the counted branches end
};

}  // namespace phylodpp
