#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/random.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

// Items around a wheel, each with an arc as long as its weight. A turn of random size, as likely
// one way as the other, leads from a point in one item's arc to another item. So heavy items near
// the first are proposed most, and the way back is likelier only by the ratio of the two weights.
class TipWheel {
 public:
  struct Proposal {
    TipIndex item;
    // The proposed item's weight over that of the first.
    double bias;
  };

  explicit TipWheel(RawVector<double> weights) : ends_(std::move(weights)) {
    double sum = 0;
    for (double& end : ends_) end = sum += end;
  }

  double start(TipIndex item) const { return item > 0 ? ends_[item - 1] : 0; }
  double weight(TipIndex item) const { return ends_[item] - start(item); }

  // One of the items in [first, end) by weight. The bias is its share of their weight.
  Proposal spin(TipIndex first, TipIndex end, Random& random) const {
    const double round = start(end) - start(first);
    const double point = start(first) + random.uniform() * round;
    const auto item = static_cast<TipIndex>(
        std::upper_bound(ends_.begin() + first, ends_.begin() + end - 1, point) - ends_.begin());
    return {item, weight(item) / round};
  }

  // Among the items in [first, end), closed into a wheel of their own. The turn spans `share` of
  // it.
  Proposal turn(TipIndex from, TipIndex first, TipIndex end, double share, Random& random) const {
    const double base = start(first);
    const double round = start(end) - base;
    double point = start(from) - base + random.uniform() * weight(from);
    point += (random.uniform() - 0.5) * share * round;
    point = base + (point - std::floor(point / round) * round);
    const auto found = std::upper_bound(ends_.begin() + first, ends_.begin() + end, point);
    // Rounding can carry the point past the last item.
    const auto item =
        found == ends_.begin() + end ? from : static_cast<TipIndex>(found - ends_.begin());
    return {item, weight(item) / weight(from)};
  }

 private:
  RawVector<double> ends_;
};

}  // namespace phylodpp
