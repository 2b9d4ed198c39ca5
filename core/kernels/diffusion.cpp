// With every eigenvalue of L in [0, b], exp(-tL) is a Chebyshev series in Y = I - 2L / b. Its
// length grows with the square root of tb, so even a node with thousands of children is cheap.
#include "core/kernels/diffusion.hpp"

#include <algorithm>
#include <cmath>

namespace phylodpp {
namespace {

// Several columns share each pass over the edges.
constexpr int laneCount = 8;
using Lanes = Eigen::Array<double, laneCount, 1>;

// Anderson and Morley's bound: the largest sum of degrees across an edge.
double eigenvalueBound(const Graph& graph) {
  std::vector<std::int32_t> degrees(graph.vertexCount);
  for (const auto& [from, to] : graph.edges) {
    ++degrees[from];
    ++degrees[to];
  }
  std::int32_t bound = 1;
  for (const auto& [from, to] : graph.edges) bound = std::max(bound, degrees[from] + degrees[to]);
  return bound;
}

// Of exp(a * (y - 1)). They are proportional to the Bessel values I_k(a), doubled after the first,
// and add up to 1. Ratios of those values are stable when found from the far end.
std::vector<double> chebyshevCoefficients(double a) {
  std::vector<double> terms(30 + static_cast<std::size_t>(12 * std::sqrt(a)));
  for (std::size_t k = terms.size() - 2; k > 0; --k) {
    terms[k] = a / (2 * static_cast<double>(k) + a * terms[k + 1]);
  }
  terms[0] = 1;
  terms[1] *= 2;
  double total = 1;
  for (std::size_t k = 1; k < terms.size(); ++k) total += terms[k] *= terms[k - 1];
  for (double& term : terms) term /= total;
  while (terms.back() < 1e-17) terms.pop_back();
  return terms;
}

// older = factor * Y * newer - older
void advance(const Graph& graph, double bound, double factor, const std::vector<Lanes>& newer,
             std::vector<Lanes>& older) {
  for (std::size_t vertex = 0; vertex < newer.size(); ++vertex) {
    older[vertex] = factor * newer[vertex] - older[vertex];
  }
  const double rate = 2 * factor / bound;
  for (const auto& [from, to] : graph.edges) {
    const Lanes flow = rate * (newer[from] - newer[to]);
    older[from] -= flow;
    older[to] += flow;
  }
}

}  // namespace

Eigen::MatrixXd diffusionMatrix(const Graph& graph, double time,
                                std::span<const std::int32_t> vertices) {
  const double bound = eigenvalueBound(graph);
  const std::vector<double> coefficients = chebyshevCoefficients(time * bound / 2);
  const Eigen::Index count = std::ssize(vertices);
  Eigen::MatrixXd matrix(count, count);
  for (Eigen::Index first = 0; first < count; first += laneCount) {
    const Eigen::Index width = std::min<Eigen::Index>(laneCount, count - first);
    std::vector<Lanes> newer(graph.vertexCount, Lanes::Zero());
    std::vector<Lanes> older = newer;
    std::vector<Lanes> sums(count, Lanes::Zero());
    for (Eigen::Index lane = 0; lane < width; ++lane) newer[vertices[first + lane]][lane] = 1;
    for (std::size_t k = 0; k < coefficients.size(); ++k) {
      for (Eigen::Index row = first; row < count; ++row) {
        sums[row] += coefficients[k] * newer[vertices[row]];
      }
      advance(graph, bound, k == 0 ? 1 : 2, newer, older);
      newer.swap(older);
    }
    for (Eigen::Index lane = 0; lane < width; ++lane) {
      for (Eigen::Index row = first + lane; row < count; ++row) {
        matrix(row, first + lane) = matrix(first + lane, row) = std::max(0.0, sums[row][lane]);
      }
    }
  }
  return matrix;
}

}  // namespace phylodpp
