// Tips that could take a pick's place and leave the score as it is.
#pragma once

#include <functional>

#include "core/selection/pd_swaps.hpp"
#include "core/selection/tip_cost.hpp"

namespace phylodpp {

// Scores this close, relative to their size, are tied. Each pick is allowed its share of it.
inline constexpr double tieTolerance = 1e-9;

// In a dated tree every tip is equally far from the root, but for the rounding of the file's
// numbers. This is how much they differ by, and 0 for any other tree.
double datingError(const Tree& tree);

// The tree without that error, and with each tip's branch longer by its favour.
Tree evenedTree(const Tree& tree, const Favour& favour);

// Picks are named by their place among the picks, which ascend. Quotas and costs are not seen.
class Ties {
 public:
  // Every single swap that keeps the PD.
  static Ties inPd(const Tree& tree, PdKind kind, const Candidates& candidates,
                   std::span<const TipIndex> picks);
  // Swaps for a tip that serves the pick's own tips as well as it does. There may be others.
  static Ties inCost(const Tree& tree, const Candidates& candidates, const TipCost& cost,
                     std::span<const TipIndex> picks);

  // Those close to the pick.
  const std::vector<TipIndex>& near(std::int32_t pick) const { return near_[pick]; }
  // Whether each pick can make such a swap whatever the others do. The two ends of a path cannot.
  bool areIndependent() const { return areIndependent_; }
  // The near ones and then the rest, for as long as `visit` returns true.
  void forEach(std::int32_t pick, const std::function<bool(TipIndex)>& visit) const;

 private:
  explicit Ties(std::size_t picks) : near_(picks), losses_(picks) {}

  std::vector<std::vector<TipIndex>> near_;
  // Tips that add what some pick would take away, by ascending gain.
  std::vector<PdSwaps::Entrant> far_;
  std::vector<double> losses_;
  double tolerance_ = 0;
  bool areIndependent_ = true;
};

}  // namespace phylodpp
