#include "core/lesson/mixing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/error.hpp"
#include "core/lesson/subsets.hpp"
#include "core/sampling/theory.hpp"

namespace phylodpp {
namespace {

// Far above rounding, so that every curve gets there.
constexpr double leastEpsilon = 1e-9;

// The most for starts times sets, which keeps a slider responsive.
constexpr std::size_t mostFollowed = 100'000;

// A probability for each set, by rank.
using Law = std::vector<double>;

// Two sets one swap apart, and the chances that a proposal moves the chain between them.
struct Swap {
  std::size_t likelier;
  std::size_t rarer;
  double toRarer;
  double toLikelier;
};

std::vector<Swap> swapsAmong(const RankedSets& ranked, TipIndex tips, std::int32_t k) {
  static_assert(mostListedTips <= 32);
  const Law& target = ranked.probabilities;
  std::vector<std::uint32_t> members(target.size());
  for (std::size_t place = 0; place < ranked.tips.size(); ++place) {
    members[place / k] |= 1U << ranked.tips[place];
  }
  std::vector<Swap> swaps;
  for (std::size_t rarer = 1; rarer < members.size(); ++rarer) {
    const double proposal = 1.0 / (k * (tips - k));
    for (std::size_t likelier = 0; likelier < rarer; ++likelier) {
      if (std::popcount(members[likelier] ^ members[rarer]) != 2) continue;
      swaps.push_back({likelier, rarer, proposal * target[rarer] / target[likelier], proposal});
    }
  }
  return swaps;
}

// One step, which makes a proposal with the chance `activity`.
void advance(Law& law, const std::vector<Swap>& swaps, double activity) {
  const Law before = law;
  for (const auto& [likelier, rarer, toRarer, toLikelier] : swaps) {
    const double flow = activity * (before[likelier] * toRarer - before[rarer] * toLikelier);
    law[likelier] -= flow;
    law[rarer] += flow;
  }
}

double totalVariation(const Law& one, const Law& other) {
  double sum = 0;
  for (std::size_t set = 0; set < one.size(); ++set) sum += std::abs(one[set] - other[set]);
  return sum / 2;
}

std::vector<Law> fixedStarts(std::size_t sets) {
  std::vector<Law> laws(std::min(sets, mostFollowed / sets), Law(sets));
  const std::size_t gaps = std::max<std::size_t>(laws.size() - 1, 1);
  for (std::size_t start = 0; start < laws.size(); ++start)
    laws[start][start * (sets - 1) / gaps] = 1;
  return laws;
}

// The printed h counts nodes, so its h - 1 is the height in edges.
std::optional<double> printedBound(const Tree& tree, double k, double epsilon) {
  const auto isDeepest = [&](NodeId tip) { return tree.depth(tip) == tree.height(); };
  if (tree.height() == 0 || !std::ranges::all_of(tree.tips(), isDeepest)) return std::nullopt;
  const double tips = tree.tipCount();
  const double height = tree.height();
  const double underRoot = (1 + k / height) / (epsilon * (1 + k * height));
  return 2 * k * k * tips * (std::log(tips * height) + std::log(underRoot) / k);
}

}  // namespace

Mixing trueMixing(const Tree& tree, std::int32_t k, double epsilon) {
  Mixing mixing;
  mixing.bound = mixingBound(tree.tipCount(), k, tree.height(), epsilon);
  mixing.printedBound = printedBound(tree, k, epsilon);
  if (epsilon < leastEpsilon) throw InputError("epsilon must be at least ", leastEpsilon, ".");
  const RankedSets ranked = rankSets(tree, k);
  const std::vector<Swap> swaps = swapsAmong(ranked, tree.tipCount(), k);
  const Law& target = ranked.probabilities;

  const double evenShare = 1.0 / static_cast<double>(target.size());
  Law fromUniform(target.size(), evenShare);
  Law neverResting = fromUniform;
  std::vector<Law> fromFixed = fixedStarts(target.size());
  mixing.starts = static_cast<std::int32_t>(fromFixed.size());
  mixing.sets = static_cast<std::int32_t>(target.size());
  while (true) {
    Law asPrinted = neverResting;
    for (double& share : asPrinted) share = (share + evenShare) / 2;
    mixing.asPrinted.push_back(totalVariation(asPrinted, target));
    mixing.fromUniform.push_back(totalVariation(fromUniform, target));
    double slowest = 0;
    for (const Law& law : fromFixed) slowest = std::max(slowest, totalVariation(law, target));
    mixing.fromSlowest.push_back(slowest);
    if (slowest > epsilon) ++mixing.steps;
    if (std::max(slowest, mixing.fromUniform.back()) <= epsilon / 10) break;
    for (Law& law : fromFixed) advance(law, swaps, 0.5);
    advance(fromUniform, swaps, 0.5);
    advance(neverResting, swaps, 1);
  }
  return mixing;
}

}  // namespace phylodpp
