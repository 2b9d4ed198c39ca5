#pragma once

#include <array>
#include <optional>

#include "core/sampling/sampler.hpp"
#include "core/sampling/tilt.hpp"

namespace phylodpp {

// Exact k-DPP draws under a tree kernel, with no matrix and no burn-in (docs/mathematics.md).
//
// A try grows random paths down the tilted network, and only one in about 2.5 sqrt(k) has k tips.
// So a small run of clades is held in reserve. A try on the rest is accepted in proportion to the
// chance that the reserve supplies what is missing, and only the reserve is then drawn until it
// does.
class ExactSampler : public Sampler {
 public:
  // k lies strictly between the numbers of kept and of eligible tips. `reserveShare` is the part of
  // the tips to hold in reserve; it affects only speed.
  ExactSampler(Network network, const Candidates& candidates, TipIndex k,
               std::optional<double> reserveShare = std::nullopt);

  std::vector<TipIndex> draw(Random& random, const Progress& progress) override;

 private:
  void chooseReserve(double share);
  void tabulateReserve();
  double acceptance(bool reserveEntered, std::int64_t missing) const;

  NodeId chooseSibling(NodeId first, NodeId stop, Random& random) const;
  bool isOnPath(NodeId node, NodeId stop, Random& random);
  void startPaths(NodeId first, NodeId end, NodeId stop, Random& random);
  std::int64_t pathCount() const { return std::ssize(passed_) + std::ssize(pending_); }

  Network network_;
  const Tree& tree_;
  Tilt tilt_;
  TipIndex k_;

  SiblingRun reserve_;
  // The chance of each size of the reserve, from smallestSize_, over the greatest such chance. The
  // first table holds where no path enters the reserve, and the second where one does.
  std::array<std::vector<double>, 2> acceptances_;
  std::int64_t smallestSize_ = 0;

  // How far down each path has been followed: those that the scan has passed, and the others,
  // nearest last.
  std::vector<NodeId> passed_;
  std::vector<NodeId> pending_;
};

}  // namespace phylodpp
