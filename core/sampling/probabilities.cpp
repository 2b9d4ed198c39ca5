#include "core/sampling/probabilities.hpp"

#include <cmath>

#include "core/base/short_calls.hpp"
#include "core/sampling/fourier_sweep.hpp"
#include "core/sampling/tree_determinant.hpp"

namespace phylodpp {
namespace {

FourierSweep wholeTreeSweep(const Tilt& tilt, TipIndex k) {
  const double reach = FourierSweep::tailLength(tilt.size()) + std::abs(tilt.size().mean - k);
  return {tilt, {rootNode, tilt.network().tree().nodeCount()}, reach};
}

// Goes down the tree with each node's effective resistance to ground. At a tip, that times the
// tip's load is its chance under the DPP at the lane's point.
class DownwardSweep {
 public:
  explicit DownwardSweep(const Tilt& tilt)
      : tilt_(tilt),
        tree_(tilt.network().tree()),
        inverses_(tree_.nodeCount() - tree_.tipCount()),
        resistances_(tree_.height() + 2) {}

  ComplexLanes* inverses() { return inverses_.data(); }

  // Adds `terms` times each tip's chance, summed over the lanes, to `sums`.
  void run(const ComplexLanes& points, const ComplexLanes& terms, std::vector<double>& sums) {
    const Network& network = tilt_.network();
    resistances_[1] = inverses_[0] * (network.unrooted() ? 1 : network.resistance(rootNode));
    for (NodeId first = 1; first < tree_.nodeCount(); first += stepsPerCall) {
      visit(first, std::min(first + stepsPerCall, tree_.nodeCount()), points, terms * points, sums);
    }
  }

 private:
  // Kept as short calls, like FourierSweep::visit().
  [[gnu::noinline]] void visit(NodeId first, NodeId end, const ComplexLanes& points,
                               const ComplexLanes& terms, std::vector<double>& sums) {
    for (NodeId node = first; node < end; ++node) {
      ComplexLanes* const above = &resistances_[tree_.depth(node)];
      const double resistance = tilt_.network().resistance(node);
      if (!tree_.isTip(node)) {
        const ComplexLanes& inverse = inverses_[tree_.innerIndex(node)];
        above[1] = inverse * (above[0] * inverse + resistance);
        continue;
      }
      const double load = tilt_.conductance(node);
      const ComplexLanes inverse = (points * (load * resistance) + 1).inverse();
      const ComplexLanes effective = inverse * (above[0] * inverse + resistance);
      sums[tree_.firstTip(node)] += load * (effective * terms).re.sum();
    }
  }

  const Tilt& tilt_;
  const Tree& tree_;
  std::vector<ComplexLanes> inverses_;
  std::vector<ComplexLanes> resistances_;  // of the parent of a node at each depth
};

}  // namespace

std::vector<double> inclusionProbabilities(const Network& network, const Candidates& candidates,
                                           TipIndex k, const Progress& progress) {
  const Tree& tree = network.tree();
  const Tilt tilt(network, candidates, k);
  FourierSweep upward = wholeTreeSweep(tilt, k);
  DownwardSweep downward(tilt);
  std::vector<double> probabilities(tree.tipCount());
  double chanceOfK = 0;
  for (double passes = 1; upward.next(downward.inverses()); ++passes) {
    const ComplexLanes terms = upward.termFor(k);
    chanceOfK += terms.re.sum();
    downward.run(upward.rotation(1), terms, probabilities);
    progress(passes / (passes + 1));
  }
  for (double& probability : probabilities) {
    probability = std::clamp(probability / chanceOfK, 0.0, 1.0);
  }
  for (const TipIndex tip : candidates.kept()) probabilities[tip] = 1;
  return probabilities;
}

// The set's chance under the tilted DPP, over that of its size.
double logSetProbability(const Network& network, const Candidates& candidates,
                         std::span<const TipIndex> tips) {
  const auto k = static_cast<TipIndex>(tips.size());
  const Tree& tree = network.tree();
  const Tilt tilt(network, candidates, k);
  double chanceOfK = 0;
  for (FourierSweep sweep = wholeTreeSweep(tilt, k); sweep.next();) {
    chanceOfK += sweep.termFor(k).re.sum();
  }

  double logChance = -std::log(chanceOfK);
  logChance -= std::log(network.unrooted() ? tilt.conductance(rootNode) : tilt.factor(rootNode));
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    logChance -= std::log1p(network.resistance(node) * tilt.conductance(node));
  }
  for (const TipIndex tip : tips) logChance += std::log(tilt.conductance(tree.tipNode(tip)));
  TreeDeterminant determinant(network);
  return std::min(0.0, logChance + determinant.assign(tips));
}

}  // namespace phylodpp
