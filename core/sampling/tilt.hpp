#pragma once

#include <vector>

#include "core/sampling/network.hpp"

namespace phylodpp {

// A node and all its later siblings, with their clades: a range of the preorder.
struct SiblingRun {
  NodeId first;
  NodeId end;
};

// Of the number of tips in a draw.
struct SizeMoments {
  double mean = 0;
  double variance = 0;
};

// The DPP of z * kernel, with z chosen so that its draws have about k tips. Whatever z is, its
// draws of exactly k tips are k-DPP draws; a good z only makes them common.
class Tilt {
 public:
  static constexpr NodeId blockSize = 32;

  // k lies strictly between the numbers of kept and of eligible tips.
  Tilt(const Network& network, const Candidates& candidates, TipIndex k);

  const Network& network() const { return network_; }
  double z() const { return z_; }
  const SizeMoments& size() const { return size_; }
  // For the tips of a run that no path enters from above.
  SizeMoments sizeWithin(SiblingRun run) const;

  // The conductance to ground through `node` and its later siblings, seen from their parent.
  double runConductance(NodeId node) const { return runConductances_[node]; }
  // The conductance to ground below `node`.
  double conductance(NodeId node) const {
    return network_.tree().isTip(node) ? network_.load(node, z_) : runConductances_[node + 1];
  }

  // 1 / (the chance that no path starts at `node`, given that none enters it).
  double factor(NodeId node) const { return factors_[node]; }
  // The product of the factors of a whole block of nodes. It may be infinite.
  double blockFactor(NodeId block) const { return blockFactors_[block]; }

 private:
  void sweep();

  const Network& network_;
  double z_ = 0;
  SizeMoments size_;
  RawVector<double> runConductances_;
  RawVector<double> factors_;
  std::vector<double> blockFactors_;
};

}  // namespace phylodpp
