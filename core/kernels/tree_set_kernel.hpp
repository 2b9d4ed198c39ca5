// Kernels on whole trees: dot products of features whose distances are the familiar ones.
#pragma once

#include <Eigen/Core>

#include "core/base/progress.hpp"
#include "core/kernels/tree_set.hpp"

namespace phylodpp {

// The number of shared splits. The squared distance is Robinson and Foulds's.
Eigen::MatrixXd splitMatrix(const TreeSet& trees);

// The lengths of splits. The distance is Kuhner and Felsenstein's branch score.
Eigen::MatrixXd branchScoreMatrix(const TreeSet& trees);

// In the next two, `lambda` blends counts of edges (0) with their lengths (1).

// The path between each two taxa, in the unrooted tree.
Eigen::MatrixXd pathMatrix(const TreeSet& trees, double lambda,
                           const Progress& progress = ignoreProgress);

// The path from the root to the common ancestor of each two taxa, and each taxon's own edge.
Eigen::MatrixXd kendallColijnMatrix(const TreeSet& trees, double lambda,
                                    const Progress& progress = ignoreProgress);

}  // namespace phylodpp
