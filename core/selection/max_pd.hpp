#pragma once

#include <vector>

#include "core/sampling/quotas.hpp"

namespace phylodpp {

enum class PdKind { rooted, unrooted };

// The k eligible tips of greatest PD that include `kept`, exactly, in O(n log k). Every prefix that
// holds the kept tips is the best set of its own size, but for the first tip alone when unrooted.
std::vector<TipIndex> maxPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                            std::span<const TipIndex> kept, TipIndex k);

// Under quotas the greedy choice is no longer sure to be the best.
std::vector<TipIndex> greedyPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                               const Quotas& quotas, TipIndex k);

// The PD of a set as it grows.
class GrowingPd {
 public:
  GrowingPd(const Tree& tree, PdKind kind);

  double gain(TipIndex tip) const;
  void add(TipIndex tip);

 private:
  NodeId junctionOf(NodeId node) const;

  const Tree& tree_;
  std::vector<double> levels_;
  std::vector<bool> onPath_;  // from the root to a member
  NodeId top_;                // where the counted branches end
  TipIndex members_ = 0;
};

}  // namespace phylodpp
