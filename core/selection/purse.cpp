#include "core/selection/purse.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace phylodpp {
namespace {

// Doubles hold every whole number up to twice this.
constexpr double mostUnits = 0x1p52;

// But for the rounding of a decimal number to a double, and of one product.
bool isWhole(double value) { return std::abs(value - std::round(value)) <= 0x1p-51 * value; }

}  // namespace

std::vector<TipIndex> cheapestSet(const Candidates& candidates, std::span<const double> costs) {
  if (!candidates.kept().empty()) return candidates.kept();
  return {
      std::ranges::min(candidates.eligibleTips(), {}, [&](TipIndex tip) { return costs[tip]; })};
}

Purse::Purse(const Candidates& candidates, std::span<const double> costs, double budget)
    : costs_(costs.size(), std::numeric_limits<double>::infinity()) {
  std::vector<TipIndex> tips = candidates.eligibleTips();
  std::erase_if(tips, [&](TipIndex tip) { return costs[tip] > budget * (1 + 0x1p-51); });
  double& scale = unit_.scale;
  double total = 0;
  for (const TipIndex tip : tips) {
    while (scale < 1e15 && !isWhole(costs[tip] * scale)) scale *= 10;
    total += costs[tip];
  }
  budget = std::min(budget, 2 * total);
  if (scale < 1e15 && budget * scale <= mostUnits) {
    std::int64_t step = 0;
    for (const TipIndex tip : tips) step = std::gcd(step, std::llround(costs[tip] * scale));
    unit_.step = static_cast<double>(std::max<std::int64_t>(step, 1));
    for (const TipIndex tip : tips) costs_[tip] = std::round(costs[tip] * scale) / unit_.step;
    const double scaled = budget * scale;
    budget_ = std::floor((isWhole(scaled) ? std::round(scaled) : scaled) / unit_.step);
    return;
  }
  scale = std::ldexp(mostUnits, -std::ilogb(budget));
  for (const TipIndex tip : tips) costs_[tip] = std::ceil(costs[tip] * scale);
  budget_ = budget * scale;
}

double Purse::cost(std::span<const TipIndex> tips) const {
  double sum = 0;
  for (const TipIndex tip : tips) sum += costs_[tip];
  return sum;
}

}  // namespace phylodpp
