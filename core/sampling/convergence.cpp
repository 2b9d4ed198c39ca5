#include "core/sampling/convergence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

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

void TipTally::add(std::span<const std::int32_t> tips) {
  ++sets_;
  for (const std::int32_t tip : tips) {
    if (counts_[tip].inCurrent++ == 0) seen_.push_back(tip);
  }
}

void TipTally::endChain() {
  constexpr double seldom = 0.05;
  for (const std::int32_t tip : seen_) {
    Counts& counts = counts_[tip];
    const double frequency = std::exchange(counts.inCurrent, 0) / sets_;
    counts.frequencies += frequency;
    counts.chainsWith += frequency > seldom ? 1 : 0;
    counts.isFixture = counts.isFixture || frequency >= 1 - seldom;
    withinVariances_ += frequency * (1 - frequency);
  }
  seen_.clear();
  sets_ = 0;
  ++chains_;
}

double TipTally::rHat() const {
  double pooled = 0;
  for (const Counts& counts : counts_)
    pooled += counts.frequencies * (1 - counts.frequencies / chains_);
  // Where one set takes nearly every draw, a rare visit elsewhere is no disagreement.
  const double slack = 0.1 * chains_;
  return std::sqrt((pooled + slack) / (withinVariances_ + slack));
}

std::vector<std::int32_t> TipTally::stuckTips() const {
  std::vector<std::int32_t> tips;
  for (std::int32_t tip = 0; tip < std::ssize(counts_); ++tip) {
    if (counts_[tip].isFixture && counts_[tip].chainsWith < chains_) tips.push_back(tip);
  }
  return tips;
}

}  // namespace phylodpp
