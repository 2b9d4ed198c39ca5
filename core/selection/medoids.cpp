#include "core/selection/medoids.hpp"

#include "core/base/error.hpp"
#include "core/selection/medoid_search.hpp"
#include "core/selection/medoid_tables.hpp"
#include "core/selection/nearest.hpp"

namespace phylodpp {
namespace {

// The kept tips and, of each `stride` free tips in file order, the one on the shortest branch.
std::vector<TipIndex> listedTips(const Tree& tree, const Candidates& candidates, TipIndex stride) {
  const std::vector<TipIndex> free = candidates.freeTips();
  const auto branch = [&](TipIndex tip) { return tree.length(tree.tipNode(tip)); };
  std::vector<TipIndex> listed = candidates.kept();
  for (auto first = free.begin(); first != free.end();) {
    const auto end = first + std::min<std::ptrdiff_t>(stride, free.end() - first);
    listed.push_back(*std::ranges::min_element(first, end, {}, branch));
    first = end;
  }
  return listed;
}

// A smaller problem, in which every tip has handed its weight to the nearest listed tip.
struct Shortlist {
  Candidates candidates;
  // By how much its best set can cost more than the best set of the whole problem.
  double mostLost;
};

Shortlist shortlist(const Tree& tree, const Candidates& candidates, const TipCost& cost, TipIndex k,
                    TipIndex stride) {
  if (stride == 1) return {candidates, 0};
  std::vector<TipIndex> listed = listedTips(tree, candidates, stride);
  if (cost.charge().rate > 0) {
    const std::vector<TipIndex> diverse =
        maxPd(tree, cost.charge().kind, candidates, candidates.kept(), k);
    listed.insert(listed.end(), diverse.begin(), diverse.end());
  }
  const Nearest nearest = nearestToTips(tree, listed);
  TipRules rules{.keep = candidates.kept(), .exclude = {}, .weights = {}};
  rules.weights.resize(tree.tipCount());
  const double totalWeight = cost.totalWeight();
  double weightMoved = 0;
  double longestDetour = 0;
  double longestMove = 0;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    double& gathered = rules.weights[nearest.tips[tip]];
    gathered = std::min(gathered + cost.weight(tip), heaviestWeight);
    weightMoved += cost.weight(tip) * nearest.distances[tip];
    if (nearest.tips[tip] == tip) continue;
    rules.exclude.push_back(tip);
    // A pick that moves to a listed tip spares the others its own branch.
    const double detour = nearest.distances[tip] - 2 * tree.length(tree.tipNode(tip));
    if (!candidates.isFree(tip)) continue;
    longestDetour = std::max(longestDetour, detour);
    longestMove = std::max(longestMove, nearest.distances[tip]);
  }
  const double lostByMoves = k * (cost.charge().rate * longestMove + cost.favour().size);
  return {Candidates(tree, rules, WeightMeans::importance),
          lostByMoves + (cost.binary() ? totalWeight : weightMoved + longestDetour * totalWeight)};
}

}  // namespace

// The bound needs no way back through the tables, so it can afford a much longer list.
Medoids shortlistedMedoids(const Tree& tree, const Candidates& candidates, const TipCost& cost,
                           TipIndex k, Strides strides, const Progress& progress) {
  const auto costOn = [&](const Shortlist& listed) {
    return TipCost(tree, listed.candidates, cost.radius(), cost.binary(), cost.charge(),
                   cost.favour());
  };
  std::optional<Medoids> found;
  for (; !found; strides.picks *= 3) {
    const Shortlist listed = shortlist(tree, candidates, cost, k, strides.picks);
    if (listed.candidates.eligibleCount() <= k) {
      throw InputError("This tree is too large for medoids with these settings. ",
                       "A smaller k or one clade needs less memory.");
    }
    found = searchMedoids(tree, listed.candidates, costOn(listed), k, progress);
  }
  double bound = cost.total(candidates.eligibleTips());
  for (; strides.bound < strides.picks; strides.bound *= 3) {
    const Shortlist listed = shortlist(tree, candidates, cost, k, strides.bound);
    const TipCost listedCost = costOn(listed);
    if (auto least = MedoidTables(tree, listed.candidates, listedCost).leastAtPrice(found->price)) {
      bound = std::max(bound, *least - found->price * k - listed.mostLost);
      break;
    }
  }
  const double total = cost.total(found->tips);
  return {std::move(found->tips), total, std::min(bound, total), found->price};
}

Medoids medoids(const Tree& tree, const Candidates& candidates, const TipCost& cost, TipIndex k,
                const Progress& progress) {
  if (auto found = searchMedoids(tree, candidates, cost, k, progress)) return std::move(*found);
  Strides strides;
  if (isExtreme(tree)) {
    // A ladder's tables hold about listed^2 / k items. Starting near what fits saves failed tries.
    const double listed = std::sqrt(3e6 * k);
    strides.picks =
        std::max(strides.picks, static_cast<TipIndex>(candidates.eligibleCount() / listed));
  }
  return shortlistedMedoids(tree, candidates, cost, k, strides, progress);
}

}  // namespace phylodpp
