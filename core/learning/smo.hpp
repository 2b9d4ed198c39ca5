#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

namespace phylodpp {

// The decision for x is bias plus the sum of weights[i] * K(objects[i], x).
struct Boundary {
  std::vector<std::int32_t> objects;
  std::vector<double> weights;
  double bias = 0;
};

struct Side {
  std::span<const std::int32_t> objects;  // not empty
  double cost;
};

// The soft-margin SVM between two sets of rows of `gram`. Decisions are positive for the first.
Boundary separate(const Eigen::MatrixXd& gram, const Side& first, const Side& second);

}  // namespace phylodpp
