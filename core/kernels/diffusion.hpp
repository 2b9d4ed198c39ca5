#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace phylodpp {

// Undirected and unweighted.
struct Graph {
  std::int32_t vertexCount = 0;
  std::vector<std::pair<std::int32_t, std::int32_t>> edges;
};

// The rows and columns of exp(-time * L) at `vertices`, where L is the Laplacian D - A. A vertex
// may be listed more than once. Entries are right to about 1e-14.
Eigen::MatrixXd diffusionMatrix(const Graph& graph, double time,
                                std::span<const std::int32_t> vertices);

}  // namespace phylodpp
