#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/kernels/kernel_kind.hpp"
#include "core/sampling/candidates.hpp"
#include "core/tree/span.hpp"

namespace phylodpp {

class Kernel;

struct Scores {
  // Nothing where the determinant is 0.
  std::optional<double> logDet;
  double pd = 0;
  double rootedPd = 0;
  double meanDistance = 0;
};

struct Diversity {
  double pd = 0;
  double rootedPd = 0;
};

// Whether two of the tips, which ascend, lie at distance 0.
bool anyCoincide(const Tree& tree, std::span<const TipIndex> tips);

Diversity diversityOf(const Tree& tree, const Span& span);

// The sum of the distances from the counted tips to their nearest picks. Prepared in one sweep;
// after that a set costs only the paths to it and their side branches.
class DistanceSums {
 public:
  DistanceSums(const Tree& tree, const Candidates& candidates, bool weighted);

  double sum(const Span& span) const;
  double mean(const Span& span) const;

 private:
  double weightUnder(NodeId node) const {
    return weightsUnder_.empty() ? tree_.tipsUnder(node) : weightsUnder_[node];
  }
  // The sum of the distances to a clade's tips from a point `toParent` beyond its parent.
  double distancesVia(NodeId node, double toParent) const;

  const Tree& tree_;
  std::vector<double> weightsUnder_;  // empty where every tip counts once
  // For each inner node, in preorder: the sum of its distances to the tips below it.
  std::vector<double> distancesBelow_;
};

// Every set is ascending and not empty.
class Scorer {
 public:
  Scorer(const Tree& tree, KernelKind kind, const Candidates& candidates);
  ~Scorer();

  Scores score(std::span<const TipIndex> tips) const;
  std::optional<double> logDet(std::span<const TipIndex> tips) const;

 private:
  std::optional<double> logDet(std::span<const TipIndex> tips, const Span& span) const;

  const Tree& tree_;
  KernelKind kind_;
  std::unique_ptr<Kernel> matrix_;
  DistanceSums distances_;
};

}  // namespace phylodpp
