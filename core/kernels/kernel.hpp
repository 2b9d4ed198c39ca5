#pragma once

#include <Eigen/Core>
#include <string_view>
#include <utility>

namespace phylodpp {

// The most objects for which a whole matrix is formed. It then takes 200 MB.
inline constexpr Eigen::Index matrixLimit = 5000;

// Refuses `work`, such as "The SVM", on more than `limit` objects, such as "tips".
void requireAtMost(Eigen::Index limit, Eigen::Index count, std::string_view work,
                   std::string_view objects);

// A positive semidefinite similarity among some objects. Methods see this, never the objects.
class Kernel {
 public:
  virtual ~Kernel() = default;

  virtual Eigen::Index size() const = 0;
  virtual double entry(Eigen::Index row, Eigen::Index column) const = 0;

  // The matrix times `columns`. Kernels with structure do it without visiting every entry.
  virtual Eigen::MatrixXd times(const Eigen::MatrixXd& columns) const;
  // The whole matrix. Refuses above matrixLimit.
  virtual Eigen::MatrixXd gram() const;

  Eigen::VectorXd diagonal() const;
};

class MatrixKernel : public Kernel {
 public:
  explicit MatrixKernel(Eigen::MatrixXd matrix) : matrix_(std::move(matrix)) {}

  Eigen::Index size() const override { return matrix_.rows(); }
  double entry(Eigen::Index row, Eigen::Index column) const override {
    return matrix_(row, column);
  }
  Eigen::MatrixXd times(const Eigen::MatrixXd& columns) const override;
  Eigen::MatrixXd gram() const override { return matrix_; }

 private:
  Eigen::MatrixXd matrix_;
};

}  // namespace phylodpp
