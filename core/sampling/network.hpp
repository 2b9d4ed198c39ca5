#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "core/kernels/kernel_kind.hpp"
#include "core/sampling/candidates.hpp"

namespace phylodpp {

// A tree kernel as an electrical network (docs/mathematics.md). Each node's weight is a resistance
// toward the root, and each tip is grounded through a conductance z * quality.
//
// Resistances are scaled to at most 1, which changes no k-DPP. A tip's is never 0: it is raised to
// 1e-25 of the shortest branch, which gives the limiting law where k exceeds the kernel's rank, and
// is far below rounding otherwise. So resistances of tips are at least 1e-85, qualities at least
// 1e-42, and no search for z passes 1e135.
class Network {
 public:
  Network(const Tree& tree, KernelKind kind, const Candidates& candidates);
  // An unrooted network whose resistances are the lengths of `tree`. The user's weights multiply
  // the `qualities`, which are at least 1e-12. A cut is about even odds where its resistance times
  // the qualities below it is `marginalCut`.
  Network(Tree tree, RawVector<double> qualities, const Candidates& candidates, double marginalCut);

  // Bars and keeps tips by stricter rules, and gives each free tip's load its own z to start from.
  void reweigh(const Candidates& candidates, const std::function<double(TipIndex)>& zOf);

  // The same kernel on some of the tips, which ascend and are numbered anew.
  Network restrictedTo(std::span<const TipIndex> tips) const;

  const Tree& tree() const { return tree_; }
  // The root's resistance is then infinite, whatever resistance() says: it always starts a path.
  bool unrooted() const { return unrooted_; }

  double resistance(NodeId node) const {
    if (unitResistances_) return 1;
    return std::max(tree_.length(node) * scale_, tree_.isTip(node) ? leastTipResistance_ : 0.0);
  }

  // At most 1. Barred tips have 0, and kept ones infinity.
  double quality(TipIndex tip) const { return qualities_.empty() ? 1 : qualities_[tip]; }

  // The conductance from a node straight to ground: 0 unless it is a tip.
  double load(NodeId node, double z) const {
    const double ofTip = std::min(z * quality(tree_.firstTip(node)), keptLoad);
    return tree_.isTip(node) ? ofTip : 0;
  }

  // Where to start the search for a z that gives `picks` tips beyond those that are certain.
  double firstZ(double picks) const { return firstZ_.value_or(picks / std::max(trace_, 1.0)); }

 private:
  // As good as infinite, and its square is still finite.
  static constexpr double keptLoad = 1e140;

  Network(Tree tree, const Network& whole);

  void scaleLengths();
  double applyRules(const Candidates& candidates);

  Tree tree_;
  bool unrooted_;
  bool unitResistances_;
  double scale_ = 1;
  double leastTipResistance_ = 0;
  double trace_ = 0;  // the sum of the kernel's diagonal, before qualities
  std::optional<double> firstZ_;
  RawVector<double> qualities_;
};

}  // namespace phylodpp
