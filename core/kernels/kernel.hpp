#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace phylodpp {

// The most objects for which a whole matrix is formed. It then takes 512 MB.
inline constexpr Eigen::Index matrixLimit = 8000;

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
  // The same for a caller that needs one product only, which is not worth forming a matrix for.
  virtual Eigen::VectorXd timesOnce(const Eigen::VectorXd& column) const;
  // The rows and columns of `objects`, which ascend. Refuses above matrixLimit.
  virtual Eigen::MatrixXd among(std::span<const std::int32_t> objects) const;

  Eigen::MatrixXd gram() const;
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

 private:
  Eigen::MatrixXd matrix_;
};

// A kernel on some of another's objects, which ascend. The other must outlive it.
class SubsetKernel : public Kernel {
 public:
  SubsetKernel(const Kernel& whole, std::vector<std::int32_t> objects)
      : whole_(whole), objects_(std::move(objects)) {}

  Eigen::Index size() const override { return std::ssize(objects_); }
  double entry(Eigen::Index row, Eigen::Index column) const override {
    return whole_.entry(objects_[row], objects_[column]);
  }
  Eigen::MatrixXd times(const Eigen::MatrixXd& columns) const override;

 private:
  const Kernel& whole_;
  std::vector<std::int32_t> objects_;
};

}  // namespace phylodpp
