#include "core/sampling/convergence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace phylodpp {

Spread spreadOf(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, squares / (count - 1)};
}

Convergence convergenceOf(const std::vector<std::vector<double>>& traces) {
  const std::size_t length = traces.front().size() / 2;
  std::vector<std::span<const double>> halves;
  for (const std::span<const double> trace : traces) {
    halves.insert(halves.end(), {trace.first(length), trace.last(length)});
  }
  const auto count = static_cast<double>(halves.size());
  std::vector<double> means;
  double within = 0;
  for (const auto half : halves) {
    const Spread spread = spreadOf(half);
    means.push_back(spread.mean);
    within += spread.variance / count;
  }
  const auto size = static_cast<double>(length);
  const double pooled = within * (size - 1) / size + spreadOf(means).variance;
  // Where every set has one determinant, what is left is rounding.
  const double noise = 1e-20 * (1 + means[0] * means[0]);
  if (pooled <= noise) return {1, count * size};

  const auto correlation = [&](std::size_t lag) {
    double squares = 0;
    for (const auto half : halves) {
      for (std::size_t at = lag; at < length; ++at)
        squares += std::pow(half[at] - half[at - lag], 2);
    }
    return 1 - squares / (count * static_cast<double>(length - lag)) / (2 * pooled);
  };
  double time = -1;
  for (std::size_t lag = 0; lag + 1 < length; lag += 2) {
    const double pair = correlation(lag) + correlation(lag + 1);
    if (pair < 0) break;
    time += 2 * pair;
  }
  return {std::sqrt(pooled / std::max(within, noise)), count * size / std::max(time, 1.0)};
}

}  // namespace phylodpp
