#pragma once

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

}  // namespace phylodpp
