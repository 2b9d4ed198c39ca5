#include "core/kernels/kernel.hpp"

#include <numeric>

#include "core/base/error.hpp"

namespace phylodpp {

void requireAtMost(Eigen::Index limit, Eigen::Index count, std::string_view work,
                   std::string_view objects) {
  if (count <= limit) return;
  throw InputError(Fault("too-many", {{"limit", limit}, {"count", count}}), work, " takes at most ",
                   limit, " ", objects, ", and there are ", count, ".");
}

Eigen::MatrixXd Kernel::times(const Eigen::MatrixXd& columns) const {
  return MatrixKernel(gram()).times(columns);
}

Eigen::VectorXd Kernel::timesOnce(const Eigen::VectorXd& column) const { return times(column); }

Eigen::MatrixXd Kernel::among(std::span<const std::int32_t> objects) const {
  const Eigen::Index count = std::ssize(objects);
  requireAtMost(matrixLimit, count, "A kernel matrix", "rows");
  Eigen::MatrixXd matrix(count, count);
  for (Eigen::Index column = 0; column < count; ++column) {
    for (Eigen::Index row = 0; row < count; ++row) {
      matrix(row, column) = entry(objects[row], objects[column]);
    }
  }
  return matrix;
}

Eigen::MatrixXd Kernel::gram() const {
  std::vector<std::int32_t> objects(size());
  std::iota(objects.begin(), objects.end(), 0);
  return among(objects);
}

Eigen::VectorXd Kernel::diagonal() const {
  Eigen::VectorXd values(size());
  for (Eigen::Index object = 0; object < size(); ++object) values[object] = entry(object, object);
  return values;
}

Eigen::MatrixXd MatrixKernel::times(const Eigen::MatrixXd& columns) const {
  return matrix_ * columns;
}

Eigen::MatrixXd SubsetKernel::times(const Eigen::MatrixXd& columns) const {
  Eigen::MatrixXd padded = Eigen::MatrixXd::Zero(whole_.size(), columns.cols());
  padded(objects_, Eigen::placeholders::all) = columns;
  return whole_.times(padded)(objects_, Eigen::placeholders::all);
}

}  // namespace phylodpp
