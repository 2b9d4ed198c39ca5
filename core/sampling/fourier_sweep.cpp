#include "core/sampling/fourier_sweep.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "core/base/short_calls.hpp"

namespace phylodpp {

FourierSweep::FourierSweep(const Tilt& tilt, SiblingRun run, double reach)
    : tilt_(tilt),
      run_(run),
      depth_(tilt.network().tree().depth(run.first)),
      period_(static_cast<int>(std::ceil(reach)) | 1),
      sums_(tilt.network().tree().height() + 2) {}

double FourierSweep::tailLength(const SizeMoments& size) {
  return 7.5 * std::sqrt(size.variance) + 12;
}

bool FourierSweep::next(ComplexLanes* inverses) {
  // The size is a sum of independent coins, so its characteristic function only falls.
  const bool faded = firstFrequency_ >= 0 && characteristic_.squaredNorm().minCoeff() < 1e-26;
  firstFrequency_ += ComplexLanes::count;
  if (faded || 2 * firstFrequency_ > period_) return false;
  points_ = rotation(1);
  characteristic_ = ComplexLanes{} + 1;
  sums_[depth_] = {};
  for (NodeId end = run_.end; end > run_.first; end -= stepsPerCall) {
    visit(std::max(run_.first, end - stepsPerCall), end, inverses);
  }
  return true;
}

// Kept as short calls (core/base/short_calls.hpp). With the downward sweep's, that saves a tenth of
// the whole `probabilities` command on a million tips.
[[gnu::noinline]] void FourierSweep::visit(NodeId first, NodeId end, ComplexLanes* inverses) {
  const Network& network = tilt_.network();
  const Tree& tree = network.tree();
  // Dividing by the factors at z keeps the product within the unit circle.
  ComplexLanes product = characteristic_;
  for (NodeId node = end - 1; node >= first; --node) {
    ComplexLanes* const sums = &sums_[tree.depth(node)];
    const bool isTip = tree.isTip(node);
    const double conductance = tilt_.conductance(node);
    const ComplexLanes below = isTip ? points_ * conductance : std::exchange(sums[1], {});
    const bool open = node == rootNode && network.unrooted();
    const double resistance = open ? 1 : network.resistance(node);
    const double one = open ? 0 : 1;
    const ComplexLanes factor = below * resistance + one;
    const ComplexLanes inverse = factor.inverse();
    product = product * (factor * (1 / (one + resistance * conductance)));
    sums[0] = sums[0] + below * inverse;
    if (inverses != nullptr && !isTip) inverses[tree.innerIndex(node)] = inverse;
  }
  characteristic_ = product;
}

ComplexLanes FourierSweep::rotation(std::int64_t power) const {
  ComplexLanes result;
  for (int lane = 0; lane < ComplexLanes::count; ++lane) {
    const auto turn = static_cast<double>(power * (firstFrequency_ + lane) % period_);
    result.re[lane] = std::cos(2 * std::numbers::pi * turn / period_);
    result.im[lane] = std::sin(2 * std::numbers::pi * turn / period_);
  }
  return result;
}

ComplexLanes FourierSweep::termFor(std::int64_t size) const {
  // Each frequency but 0 also stands for its mirror image, whose term is the conjugate.
  ComplexLanes multiplicity;
  for (int lane = 0; lane < ComplexLanes::count; ++lane) {
    const int frequency = firstFrequency_ + lane;
    if (2 * frequency < period_) multiplicity.re[lane] = (frequency == 0 ? 1.0 : 2.0) / period_;
  }
  return characteristic_ * rotation(-size) * multiplicity;
}

}  // namespace phylodpp
