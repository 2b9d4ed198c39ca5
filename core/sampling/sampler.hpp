#pragma once

#include <algorithm>
#include <vector>

#include "core/base/progress.hpp"
#include "core/base/random.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

// Prepared once; each draw depends only on the generator it is given.
class Sampler {
 public:
  virtual ~Sampler() = default;

  // In no particular order.
  virtual std::vector<TipIndex> draw(Random& random, const Progress& progress) = 0;
};

// An index, each with a chance in proportion to its own part of the running sums.
inline std::int32_t chooseByWeight(const std::vector<double>& cumulative, Random& random) {
  const auto found = std::ranges::lower_bound(cumulative, random.uniform() * cumulative.back());
  return static_cast<std::int32_t>(found - cumulative.begin());
}

}  // namespace phylodpp
