#pragma once

#include <memory>

#include "core/kernels/kernel_kind.hpp"
#include "core/runs/options.hpp"
#include "core/runs/request.hpp"
#include "core/sampling/chain.hpp"
#include "core/selection/max_pd.hpp"
#include "core/tree/lengths.hpp"

namespace phylodpp {

// The lengths that a run with these settings measures by.
Lengths lengthsFor(const Tree& tree, const Settings& settings);

// A request that is known to make sense on its tree, with every default filled in. A setting that
// the method cannot honour is refused, never ignored. Samplers refer to their plan, so it stays
// put.
struct Plan {
  Plan(const Tree& asRead, const Request& request);
  Plan(const Plan&) = delete;

  // The rules leave only one possible set.
  bool isForced() const {
    return k == std::ssize(candidates.kept()) || k == candidates.eligibleCount();
  }
  std::vector<TipIndex> forcedTips() const;
  // What max-pd maximises: this kind of PD, on valuedTree().
  PdKind pdKind() const {
    return kernel == KernelKind::unrooted && !rescues() ? PdKind::unrooted : PdKind::rooted;
  }
  // Whether the aim is to save the most expected diversity from extinction.
  bool rescues() const { return method == Method::maxPd && lossTree.has_value(); }
  const Tree& valuedTree() const { return rescues() ? *lossTree : tree; }

  Method method;
  Lengths lengths;
  Tree tree;  // with those lengths
  // Of the scores, and of the paper's k-DPP. The law of `spread` does not depend on it.
  KernelKind kernel;
  Candidates candidates;
  TipIndex k;  // 0 for `cover`, and with a budget
  Quotas quotas;
  std::uint64_t seed;
  std::int64_t draws;
  std::int64_t firstDraw;
  double strength;
  std::optional<std::int64_t> askedSteps;
  std::int64_t steps;  // those asked for, or the default
  double radius;
  bool binary;
  double balance;
  std::optional<double> budget;
  // By tip, or empty. Every tip that can be picked has a cost of 0 or more.
  std::vector<double> costs;
  std::vector<double> ranks;
  // With risks: each branch's length times the chance that all the tips below it are lost.
  std::optional<Tree> lossTree;
};

}  // namespace phylodpp
