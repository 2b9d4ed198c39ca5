#include "core/lesson/tally.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/error.hpp"
#include "core/tree/place.hpp"

namespace phylodpp {
namespace {

struct Fraction {
  double above;
  double below;
};

struct Estimate {
  std::optional<double> value;
  double error = 0;
};

// The ratio of the two sums over independent draws, with its standard error.
Estimate pooled(std::span<const Fraction> draws) {
  Fraction sum{};
  for (const auto& [above, below] : draws) {
    sum.above += above;
    sum.below += below;
  }
  if (sum.below == 0) return {};
  const double ratio = sum.above / sum.below;
  double squares = 0;
  for (const auto& [above, below] : draws)
    squares += (above - ratio * below) * (above - ratio * below);
  return {.value = ratio, .error = std::sqrt(squares) / sum.below};
}

}  // namespace

CladeTally tallyClade(const Tree& tree, NodeId clade, std::span<const TipIndex> draws,
                      std::int32_t k) {
  if (k < 1 || draws.empty() || draws.size() % k != 0) {
    throw InputError("Give at least one draw, and k tips for each.");
  }
  const Place place = placeOf(tree, clade);
  std::vector<std::int32_t> counts;
  std::vector<std::int32_t> picksUnder;
  std::vector<Fraction> picksPerDraw;
  std::vector<Fraction> edgesPerPair;
  for (std::size_t start = 0; start < draws.size(); start += k) {
    picksUnder.assign(place.end - clade, 0);
    std::int32_t picks = 0;
    for (const TipIndex tip : draws.subspan(start, k)) {
      if (tip < place.firstTip || tip >= place.firstTip + place.tips) continue;
      picksUnder[tree.tipNode(tip) - clade] = 1;
      ++picks;
    }
    double edges = 0;
    // An edge lies between every pick below it and every other pick.
    for (NodeId node = place.end - 1; node > clade; --node) {
      const std::int32_t below = picksUnder[node - clade];
      edges += static_cast<double>(below) * (picks - below);
      picksUnder[tree.parent(node) - clade] += below;
    }
    picksPerDraw.push_back({.above = static_cast<double>(picks), .below = 1});
    edgesPerPair.push_back({.above = edges, .below = picks * (picks - 1.0) / 2});
    counts.push_back(picks);
  }
  std::ranges::sort(counts);
  const std::size_t tail = counts.size() / 20;
  const auto drawCount = static_cast<double>(counts.size());
  const Estimate picks = pooled(picksPerDraw);
  const Estimate edges = pooled(edgesPerPair);
  return {.meanPicks = picks.value.value_or(0),
          .low = counts[tail],
          .high = counts[counts.size() - 1 - tail],
          .missed = static_cast<double>(std::ranges::count(counts, 0)) / drawCount,
          .edgesApart = edges.value,
          .picksError = picks.error,
          .edgesError = edges.error};
}

}  // namespace phylodpp
