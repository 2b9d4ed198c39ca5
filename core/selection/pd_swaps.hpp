// What swapping one pick for another tip does to the PD, for all such swaps in linear time.
#pragma once

#include <functional>

#include "core/selection/max_pd.hpp"
#include "core/tree/span.hpp"

namespace phylodpp {

// Picks are named by their place among the picks, which ascend.
class PdSwaps {
 public:
  // A tip adds `gain` in place of any pick but one: the `host`, if any, on whose own branches it
  // sits. In place of that one it adds `gainForHost`.
  struct Entrant {
    TipIndex tip;
    double gain;
    std::int32_t host;
    double gainForHost;
  };

  PdSwaps(const Tree& tree, PdKind kind, std::span<const TipIndex> picks);

  // The length that only this pick holds.
  double loss(std::int32_t pick) const { return losses_[pick]; }
  // With two picks and no root each hosts every tip, so a tip comes twice, with no `gain`.
  void forEachEntrant(const std::function<void(const Entrant&)>& visit) const;

 private:
  struct Hosted {
    std::int32_t host = -1;
    double length = 0;  // from here to the branches that stay without the host
  };
  bool isPathAtMost() const { return kind_ == PdKind::unrooted && picks_.size() <= 2; }

  const Tree& tree_;
  PdKind kind_;
  std::span<const TipIndex> picks_;
  Span span_;
  std::vector<Hosted> hosted_;  // for each entry of the span
  std::vector<double> losses_;
};

}  // namespace phylodpp
