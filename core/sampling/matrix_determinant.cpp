#include "core/sampling/matrix_determinant.hpp"

#include <Eigen/Jacobi>
#include <algorithm>

namespace phylodpp {

MatrixDeterminant::MatrixDeterminant(const Kernel& kernel, Eigen::Index capacity)
    : kernel_(kernel), factor_(Eigen::MatrixXd::Zero(capacity + 1, capacity + 1)) {}

void MatrixDeterminant::solveFrom(Eigen::Index first, Eigen::VectorXd& vector) const {
  const Eigen::Index rest = size() - first;
  if (rest == 0) return;
  auto tail = vector.tail(rest);
  factor_.block(first, first, rest, rest).triangularView<Eigen::Lower>().solveInPlace(tail);
}

double MatrixDeterminant::gain(TipIndex tip) {
  projection_.resize(size());
  for (Eigen::Index row = 0; row < size(); ++row)
    projection_[row] = kernel_.entry(members_[row], tip);
  solveFrom(0, projection_);
  // A newcomer that repeats a member would give 0 or less, and the factor could not be solved.
  const double diagonal = kernel_.entry(tip, tip);
  entering_ = tip;
  residual_ = std::max({diagonal - projection_.squaredNorm(), 1e-14 * diagonal, 1e-150});
  return residual_;
}

double MatrixDeterminant::add(TipIndex tip) {
  gain(tip);
  appendEntering();
  return residual_;
}

void MatrixDeterminant::appendEntering() {
  factor_.row(size()).head(size()) = projection_;
  factor_.col(size()).head(size()).setZero();
  factor_(size(), size()) = std::sqrt(residual_);
  members_.push_back(entering_);
}

// The ratio of the two Schur complements in the paper's equation 3.1, without removing `out` first.
double MatrixDeterminant::trySwap(TipIndex out, TipIndex in) {
  gain(in);
  leaving_ = std::ranges::find(members_, out) - members_.begin();
  Eigen::VectorXd dual = Eigen::VectorXd::Unit(size(), leaving_);
  solveFrom(leaving_, dual);
  const double overlap = dual.dot(projection_);
  return dual.squaredNorm() * residual_ + overlap * overlap;
}

// Deleting a row leaves one entry above the diagonal in each later column; rotations clear them.
void MatrixDeterminant::acceptSwap() {
  appendEntering();
  members_.erase(members_.begin() + leaving_);
  for (Eigen::Index column = 0; column <= size(); ++column) {
    double* const first = &factor_(std::max(leaving_, column - 1), column);
    std::copy(first + 1, &factor_(size(), column) + 1, first);
  }
  for (Eigen::Index row = leaving_; row < size(); ++row) {
    Eigen::JacobiRotation<double> rotation;
    rotation.makeGivens(factor_(row, row), factor_(row, row + 1));
    factor_.middleRows(row, size() - row).applyOnTheRight(row, row + 1, rotation);
  }
}

}  // namespace phylodpp
