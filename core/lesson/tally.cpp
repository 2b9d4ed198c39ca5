#include "core/lesson/tally.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/base/error.hpp"
#include "core/tree/place.hpp"

namespace phylodpp {

CladeTally tallyClade(const Tree& tree, NodeId clade, std::span<const TipIndex> draws,
                      std::int32_t k) {
  if (k < 1 || draws.empty() || draws.size() % k != 0) {
    throw InputError("Give at least one draw, and k tips for each.");
  }
  const Place place = placeOf(tree, clade);
  std::vector<std::int32_t> picksByDraw;
  std::vector<double> edgesByDraw;
  std::vector<std::int32_t> picksUnder;
  double pairs = 0;
  double edges = 0;
  for (std::size_t start = 0; start < draws.size(); start += k) {
    picksUnder.assign(place.end - clade, 0);
    std::int32_t picks = 0;
    for (const TipIndex tip : draws.subspan(start, k)) {
      if (tip < place.firstTip || tip >= place.firstTip + place.tips) continue;
      picksUnder[tree.tipNode(tip) - clade] = 1;
      ++picks;
    }
    const double edgesBefore = edges;
    // An edge lies between every pick below it and every other pick.
    for (NodeId node = place.end - 1; node > clade; --node) {
      const std::int32_t below = picksUnder[node - clade];
      edges += static_cast<double>(below) * (picks - below);
      picksUnder[tree.parent(node) - clade] += below;
    }
    const double ownPairs = picks * (picks - 1.0) / 2;
    pairs += ownPairs;
    picksByDraw.push_back(picks);
    edgesByDraw.push_back(picks > 1 ? (edges - edgesBefore) / ownPairs : NAN);
  }
  std::vector<std::int32_t> counts = picksByDraw;
  std::ranges::sort(counts);
  const std::size_t tail = counts.size() / 20;
  const auto drawCount = static_cast<double>(counts.size());
  return {.meanPicks = std::accumulate(counts.begin(), counts.end(), 0.0) / drawCount,
          .low = counts[tail],
          .high = counts[counts.size() - 1 - tail],
          .missed = static_cast<double>(std::ranges::count(counts, 0)) / drawCount,
          .edgesApart = pairs > 0 ? std::optional(edges / pairs) : std::nullopt,
          .picksByDraw = std::move(picksByDraw),
          .edgesByDraw = std::move(edgesByDraw)};
}

}  // namespace phylodpp
