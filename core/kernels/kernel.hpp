#pragma once

#include <Eigen/Core>
#include <utility>

namespace phylodpp {

// A positive semidefinite similarity among some objects. Methods see this, never the objects.
class Kernel {
 public:
  virtual ~Kernel() = default;

  virtual Eigen::Index size() const = 0;
  virtual double entry(Eigen::Index row, Eigen::Index column) const = 0;

  virtual Eigen::MatrixXd gram() const {
    Eigen::MatrixXd matrix(size(), size());
    for (Eigen::Index column = 0; column < size(); ++column) {
      for (Eigen::Index row = column; row < size(); ++row) {
        matrix(row, column) = matrix(column, row) = entry(row, column);
      }
    }
    return matrix;
  }
};

class MatrixKernel : public Kernel {
 public:
  explicit MatrixKernel(Eigen::MatrixXd matrix) : matrix_(std::move(matrix)) {}

  Eigen::Index size() const override { return matrix_.rows(); }
  double entry(Eigen::Index row, Eigen::Index column) const override {
    return matrix_(row, column);
  }
  Eigen::MatrixXd gram() const override { return matrix_; }

 private:
  Eigen::MatrixXd matrix_;
};

}  // namespace phylodpp
