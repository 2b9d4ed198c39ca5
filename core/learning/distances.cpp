#include "core/learning/distances.hpp"

namespace phylodpp {
namespace {

// To the point that mixes the objects in these shares.
Eigen::VectorXd distancesTo(const Kernel& kernel, const Eigen::VectorXd& shares) {
  const Eigen::VectorXd products = kernel.timesOnce(shares);
  return ((kernel.diagonal() - 2 * products).array() + shares.dot(products)).max(0).sqrt();
}

}  // namespace

Eigen::MatrixXd distanceMatrix(const Kernel& kernel) {
  Eigen::MatrixXd matrix = kernel.gram();
  const Eigen::ArrayXd squares = matrix.diagonal();
  for (Eigen::Index object = 0; object < matrix.cols(); ++object) {
    auto column = matrix.col(object).array();
    column = (squares + squares[object] - 2 * column).max(0).sqrt();
  }
  return matrix;
}

Eigen::VectorXd distancesFrom(const Kernel& kernel, Eigen::Index object) {
  Eigen::VectorXd distances = distancesTo(kernel, Eigen::VectorXd::Unit(kernel.size(), object));
  distances[object] = 0;
  return distances;
}

Eigen::VectorXd distancesToCentre(const Kernel& kernel) {
  const double share = 1 / static_cast<double>(kernel.size());
  return distancesTo(kernel, Eigen::VectorXd::Constant(kernel.size(), share));
}

}  // namespace phylodpp
