// Distances in a kernel's feature space.
#pragma once

#include "core/kernels/kernel.hpp"

namespace phylodpp {

// Between every two objects.
Eigen::MatrixXd distanceMatrix(const Kernel& kernel);

Eigen::VectorXd distancesFrom(const Kernel& kernel, Eigen::Index object);

// To the centre of mass.
Eigen::VectorXd distancesToCentre(const Kernel& kernel);

}  // namespace phylodpp
