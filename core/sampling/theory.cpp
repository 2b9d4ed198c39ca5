#include "core/sampling/theory.hpp"

#include <cmath>

#include "core/base/error.hpp"

namespace phylodpp {

double mixingBound(std::int32_t tips, std::int32_t k, std::int32_t height, double epsilon) {
  if (k < 1 || k > tips) throw InputError("k must be from 1 to ", tips, ", not ", k, ".");
  if (!(epsilon > 0 && epsilon < 1)) throw InputError("epsilon must lie between 0 and 1.");
  if (k == tips) return 0;
  const double logSets =
      std::lgamma(tips + 1.0) - std::lgamma(k + 1.0) - std::lgamma(tips - k + 1.0);
  const double logGreatest = (k - 1) * std::log(height) + std::log(height + k);
  return 2.0 * k * (tips - k) * (logSets + logGreatest - std::log(epsilon * (k + 1)));
}

Repulsion repulsion(std::int32_t k, std::int32_t height, std::int32_t far, std::int32_t near) {
  if (k < 2 || near < 1 || far <= near || far > height) {
    throw InputError("The comparison needs k of at least 2, and 1 <= near < far <= height.");
  }
  const double diagonal = height + 1;
  const double heights = static_cast<double>(far) / near;
  const double perSet =
      std::pow(heights, k - 1) * (far + k * (diagonal - far)) / (near + k * (diagonal - near));
  const double counting = std::pow(k, (k - 1) * (far - near));
  const double printed = std::pow(heights, k) * (1 + k) / (1 + k * height);
  return {perSet * counting, perSet, printed * counting};
}

}  // namespace phylodpp
