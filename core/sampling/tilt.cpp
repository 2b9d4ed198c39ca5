#include "core/sampling/tilt.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>

namespace phylodpp {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// A conductance with its first two derivatives by log z, which give the size's mean and variance.
struct Jet {
  double value = 0;
  double slope = 0;
  double curvature = 0;
};

// Goes up the tree in reverse preorder. Sums wait by depth, so they stay in cache.
class UpwardSweep {
 public:
  UpwardSweep(const Network& network, double z)
      : network_(network), z_(z), sums_(network.tree().height() + 2) {}

  // Visits [first, end). Unless the arrays are null, fills them and returns the factors' product.
  double visit(NodeId first, NodeId end, double* runConductances, double* factors) {
    double product = 1;
    SizeMoments size = size_;
    for (NodeId node = end - 1; node >= first; --node) {
      Jet* const sums = &sums_[network_.tree().depth(node)];
      const double load = network_.load(node, z_);
      const Jet below{sums[1].value + load, sums[1].slope + load, sums[1].curvature + load};
      sums[1] = {};
      // An infinite resistance leaves the conductance as the root's factor.
      const bool open = node == rootNode && network_.unrooted();
      const double resistance = open ? 1 : network_.resistance(node);
      const double factor = (open ? 0 : 1) + resistance * below.value;
      const double inverse = 1 / factor;
      const double rate = resistance * below.slope * inverse;
      size.mean += rate;
      size.variance += resistance * below.curvature * inverse - rate * rate;
      sums[0].value += below.value * inverse;
      sums[0].slope += below.slope * inverse * inverse;
      sums[0].curvature += (below.curvature - 2 * rate * below.slope) * inverse * inverse;
      if (factors == nullptr) continue;
      runConductances[node] = sums[0].value;
      product *= factors[node] = open ? infinity : factor;
    }
    size_ = size;
    return product;
  }

  SizeMoments size() const { return {size_.mean, std::max(size_.variance, 0.0)}; }

 private:
  const Network& network_;
  double z_;
  std::vector<Jet> sums_;
  SizeMoments size_;
};

}  // namespace

// Newton's method on the log odds of the mean size between its limits, which is nearly linear in
// log z. Tips at distance zero put long flats in it, so steps are capped and bracketed.
Tilt::Tilt(const Network& network, const Candidates& candidates, TipIndex k)
    : network_(network),
      runConductances_(network.tree().nodeCount()),
      factors_(network.tree().nodeCount()),
      blockFactors_((network.tree().nodeCount() + blockSize - 1) / blockSize) {
  constexpr double longestStep = 16;
  const double least = std::max<double>(std::ssize(candidates.kept()), network.unrooted() ? 1 : 0);
  const double most = candidates.eligibleCount();
  const double target = std::max<double>(k, least + 0.1);
  const auto logOdds = [&](double mean) { return std::log((mean - least) / (most - mean)); };

  double logZ = std::log(network.firstZ(target - least));
  double low = -infinity;
  double high = infinity;
  for (int round = 0; round < 200; ++round) {
    z_ = std::exp(logZ);
    sweep();
    const auto [mean, variance] = size_;
    if (std::abs(mean - k) <= 0.25 + 0.7 * std::sqrt(variance)) return;
    (mean < k ? low : high) = logZ;
    const double slope = variance * (1 / (mean - least) + 1 / (most - mean));
    const double step = std::abs((logOdds(target) - logOdds(mean)) / slope);
    logZ += std::copysign(step < longestStep ? step : longestStep, k - mean);
    if (!(logZ > low && logZ < high)) logZ = (low + high) / 2;
  }
  throw std::logic_error("no tilt gives draws of the wanted size");
}

void Tilt::sweep() {
  UpwardSweep sweep(network_, z_);
  for (auto block = static_cast<NodeId>(blockFactors_.size()) - 1; block >= 0; --block) {
    const NodeId end = std::min((block + 1) * blockSize, network_.tree().nodeCount());
    blockFactors_[block] =
        sweep.visit(block * blockSize, end, runConductances_.data(), factors_.data());
  }
  size_ = sweep.size();
}

SizeMoments Tilt::sizeWithin(SiblingRun run) const {
  UpwardSweep sweep(network_, z_);
  sweep.visit(run.first, run.end, nullptr, nullptr);
  return sweep.size();
}

}  // namespace phylodpp
