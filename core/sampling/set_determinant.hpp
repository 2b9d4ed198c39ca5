#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/base/random.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

// A kernel's determinant on a set that changes a member at a time. Every result is the ratio of the
// new determinant to the old one, and is above 0.
class SetDeterminant {
 public:
  virtual ~SetDeterminant() = default;

  virtual void clear() = 0;
  virtual double add(TipIndex tip) = 0;
  // What add() would return.
  virtual double gain(TipIndex tip) = 0;

  // Must be followed by acceptSwap() or rejectSwap().
  virtual double trySwap(TipIndex out, TipIndex in) = 0;
  virtual void acceptSwap() = 0;
  virtual void rejectSwap() = 0;

  // A hint at the tips that are about to be tried. It changes no result.
  using Upcoming = std::array<TipIndex, 32>;
  virtual void expect(const Upcoming& /*tips*/) {}

  // Makes `tips` the set, and returns the log of its determinant.
  double assign(std::span<const TipIndex> tips) {
    // In file order, the members of one polytomy would pile up into a ladder.
    std::vector<TipIndex> shuffled(tips.begin(), tips.end());
    Random(0).shuffleFront(std::span(shuffled), static_cast<std::int32_t>(shuffled.size()));
    clear();
    double logDeterminant = 0;
    for (const TipIndex tip : shuffled) logDeterminant += std::log(add(tip));
    return logDeterminant;
  }
};

}  // namespace phylodpp
