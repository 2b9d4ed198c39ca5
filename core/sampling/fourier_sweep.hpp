#pragma once

#include <Eigen/Core>
#include <memory>
#include <vector>

#include "core/sampling/tilt.hpp"

namespace phylodpp {

// Four complex numbers, split so that arithmetic on them is SIMD.
struct ComplexLanes {
  static constexpr int count = 4;
  using Real = Eigen::Array<double, count, 1>;

  Real re = Real::Zero();
  Real im = Real::Zero();

  ComplexLanes operator*(const ComplexLanes& other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
  }
  ComplexLanes operator*(double scale) const { return {re * scale, im * scale}; }
  ComplexLanes operator+(const ComplexLanes& other) const { return {re + other.re, im + other.im}; }
  ComplexLanes operator+(double real) const { return {re + real, im}; }
  Real squaredNorm() const { return re.square() + im.square(); }
  ComplexLanes inverse() const {
    const Real scale = squaredNorm().inverse();
    return {re * scale, -im * scale};
  }
};

// The tilt's upward sweep at the complex points z * u^j, where u is a root of unity. It gives the
// characteristic function of a draw's size, from which the chance of each size follows.
class FourierSweep {
 public:
  // Sizes `reach` apart are not told apart. See tailLength().
  FourierSweep(const Tilt& tilt, SiblingRun run, double reach);

  // A size strays this far from its mean less than once in 1e13 draws.
  static double tailLength(const SizeMoments& size);

  // Odd, so that no point lies on the negative axis, where the sweep has its poles.
  int period() const { return period_; }

  // Sweeps the next four frequencies, from 0 up. Returns false once the rest are negligible. If
  // `inverses` is not null, it receives 1 / factor for each inner node, in preorder.
  bool next(ComplexLanes* inverses = nullptr);

  // u^(j * power) for each lane's frequency j.
  ComplexLanes rotation(std::int64_t power) const;
  // Each lane's term in the chance that the run, not entered from above, yields `size` tips.
  ComplexLanes termFor(std::int64_t size) const;
  // The run's conductance at the lanes' points.
  const ComplexLanes& runConductance() const { return sums_[depth_]; }

 private:
  void visit(NodeId first, NodeId end, ComplexLanes* inverses);

  const Tilt& tilt_;
  SiblingRun run_;
  std::int32_t depth_;
  int period_;
  int firstFrequency_ = -ComplexLanes::count;
  ComplexLanes points_;
  ComplexLanes characteristic_;
  std::vector<ComplexLanes> sums_;
};

}  // namespace phylodpp
