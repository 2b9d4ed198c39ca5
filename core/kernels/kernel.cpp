#include "core/kernels/kernel.hpp"

#include "core/base/error.hpp"

namespace phylodpp {

void requireAtMost(Eigen::Index limit, Eigen::Index count, std::string_view work,
                   std::string_view objects) {
  if (count <= limit) return;
  throw InputError(work, " takes at most ", limit, " ", objects, ", and there are ", count, ".");
}

Eigen::MatrixXd Kernel::times(const Eigen::MatrixXd& columns) const {
  return MatrixKernel(gram()).times(columns);
}

Eigen::MatrixXd Kernel::gram() const {
  requireAtMost(matrixLimit, size(), "A kernel matrix", "rows");
  Eigen::MatrixXd matrix(size(), size());
  for (Eigen::Index first = 0; first < size(); ++first) {
    for (Eigen::Index second = first; second < size(); ++second) {
      matrix(second, first) = matrix(first, second) = entry(second, first);
    }
  }
  return matrix;
}

Eigen::VectorXd Kernel::diagonal() const {
  Eigen::VectorXd values(size());
  for (Eigen::Index object = 0; object < size(); ++object) values[object] = entry(object, object);
  return values;
}

Eigen::MatrixXd MatrixKernel::times(const Eigen::MatrixXd& columns) const {
  return matrix_ * columns;
}

}  // namespace phylodpp
