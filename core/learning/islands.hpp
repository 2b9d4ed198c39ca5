// Islands are groups of objects that a wide gap parts from the others, as in a posterior of trees.
#pragma once

#include "core/kernels/kernel.hpp"

namespace phylodpp {

inline double squaredDistance(const Eigen::MatrixXd& gram, Eigen::Index one, Eigen::Index other) {
  return gram(one, one) + gram(other, other) - 2 * gram(one, other);
}

// The most central object of each of up to `most` islands. Each object counts `copies` times.
//
// The islands come from cutting the minimum spanning tree, at its longest links first. A link is
// cut if it is longer than the median link, and leaves on each side at least two objects and a
// hundredth of all. So a stray object is no island. Beyond half of `most` islands, a link must be
// over twice the median, so that slight gaps do not use up all the picks.
std::vector<std::int32_t> islandCentres(const Eigen::MatrixXd& gram,
                                        std::span<const std::int32_t> copies, std::int32_t most);

}  // namespace phylodpp
