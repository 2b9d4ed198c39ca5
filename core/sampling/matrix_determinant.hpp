#pragma once

#include <vector>

#include "core/kernels/kernel.hpp"
#include "core/sampling/set_determinant.hpp"

namespace phylodpp {

// The paper's matrix form, for any kernel, in O(k^2) a change. It keeps the Cholesky factor of the
// members' matrix, which unlike an updated inverse stays accurate over any number of swaps.
class MatrixDeterminant : public SetDeterminant {
 public:
  // `capacity` is the most members there will be.
  MatrixDeterminant(const Kernel& kernel, Eigen::Index capacity);

  void clear() override { members_.clear(); }
  double add(TipIndex tip) override;
  double gain(TipIndex tip) override;
  double trySwap(TipIndex out, TipIndex in) override;
  void acceptSwap() override;
  void rejectSwap() override {}

 private:
  Eigen::Index size() const { return std::ssize(members_); }
  void solveFrom(Eigen::Index first, Eigen::VectorXd& vector) const;
  void appendEntering();

  const Kernel& kernel_;
  Eigen::MatrixXd factor_;  // lower triangular
  std::vector<TipIndex> members_;

  // The latest newcomer in the factor's coordinates, and what of it lies outside them.
  Eigen::VectorXd projection_;
  double residual_ = 0;
  TipIndex entering_ = 0;
  Eigen::Index leaving_ = 0;
};

}  // namespace phylodpp
