#include "core/sampling/shares.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"

namespace phylodpp {

void narrowToShares(std::span<const double> shares, TipIndex k, std::span<TipIndex> min,
                    std::span<TipIndex> max) {
  const auto portion = [&](std::size_t group, double level) {
    return std::clamp<double>(level * shares[group], min[group], max[group]);
  };
  const auto total = [&](double level) {
    double sum = 0;
    for (std::size_t group = 0; group < shares.size(); ++group) sum += portion(group, level);
    return sum;
  };
  double low = 0;
  double high = 0;
  for (std::size_t group = 0; group < shares.size(); ++group) {
    if (shares[group] > 0) high = std::max(high, (max[group] + 1) / shares[group]);
  }
  if (total(high) < k) {
    const auto most = static_cast<TipIndex>(total(high));
    throw InputError(Fault("k-too-large", {{"k", k}, {"most", most}}),
                     "The groups that have a share allow ", most, "; k is ", k, ".");
  }
  for (double level = high / 2; low < level && level < high; level = (low + high) / 2)
    (total(level) < k ? low : high) = level;
  // A share that is whole but for rounding must not gain a second possible size.
  constexpr double rounding = 1e-7;
  for (std::size_t group = 0; group < shares.size(); ++group) {
    const double exact = portion(group, high);
    min[group] = static_cast<TipIndex>(std::floor(exact + rounding));
    max[group] = static_cast<TipIndex>(std::ceil(exact - rounding));
  }
}

}  // namespace phylodpp
