#include "core/selection/trade.hpp"

#include <cctype>

#include "core/base/random.hpp"
#include "core/base/short_calls.hpp"
#include "core/selection/scores.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp {
namespace {

// FNV-1a, over the letters and digits alone, since files spell the rest in different ways.
std::uint64_t hashOf(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const unsigned char letter : name) {
    if (letter > 127 || std::isalnum(letter) != 0) hash = (hash ^ letter) * 0x100000001b3U;
  }
  return Random(hash).bits();
}

// Up to `count` free tips, at random. Their names choose them, so the file's order does not matter.
std::vector<TipIndex> someFreeTips(const Tree& tree, const Candidates& candidates,
                                   std::int64_t count) {
  std::vector<TipIndex> tips = candidates.freeTips();
  std::vector<std::uint64_t> keys(tree.tipCount());
  forEachIn(0, tree.tipCount(), [&](TipIndex tip) {
    const std::string_view name = tree.tipName(tip);
    keys[tip] = name.empty() ? Random(tip).bits() : hashOf(name);
  });
  count = std::min<std::int64_t>(count, std::ssize(tips));
  std::ranges::partial_sort(tips, tips.begin() + count, [&](TipIndex a, TipIndex b) {
    return keys[a] != keys[b] ? keys[a] < keys[b] : a < b;
  });
  tips.resize(count);
  return tips;
}

struct MeanScores {
  double distance = 0;
  double pd = 0;
};

// Large sets vary less, so they need fewer draws.
MeanScores uniformMeans(const Tree& tree, const Candidates& candidates, const TipCost& distance,
                        PdKind kind, TipIndex k) {
  const int draws = std::clamp(400 / k, 4, 32);
  const auto drawn = static_cast<TipIndex>(k - std::ssize(candidates.kept()));
  std::vector<TipIndex> pool = someFreeTips(tree, candidates, std::int64_t{draws} * drawn);
  const DistanceSums sums(tree, candidates, true);
  Random random(0);
  MeanScores means;
  for (int draw = 0; draw < draws; ++draw) {
    random.shuffleFront(std::span(pool), drawn);
    std::vector<TipIndex> tips = candidates.kept();
    tips.insert(tips.end(), pool.begin(), pool.begin() + drawn);
    const Span span = spanOf(tree, tipSet(tree, tips));
    means.distance += (distance.isLinear() ? sums.sum(span) : distance.total(tips)) / draws;
    const Diversity diversity = diversityOf(tree, span);
    means.pd += (kind == PdKind::rooted ? diversity.rootedPd : diversity.pd) / draws;
  }
  return means;
}

// Where chance does as well as the best, the score must still count for something.
double gapBetween(double low, double high) {
  return high > 0 ? std::max(high - low, 1e-4 * high) : 1;
}

}  // namespace

Trade::Trade(const Tree& tree, const Candidates& candidates, const TipCost& distance, PdKind kind,
             TipIndex k, const Progress& progress)
    : kind_(kind), nearest_(medoids(tree, candidates, distance, k, progress)) {
  const std::vector<TipIndex> diverse = maxPd(tree, kind, candidates, candidates.kept(), k);
  mostPd_ = pdOf(tree, kind, diverse);
  lastPickPd_ = k == 1 ? mostPd_ : mostPd_ - pdOf(tree, kind, std::span(diverse).first(k - 1));
  const MeanScores uniform = uniformMeans(tree, candidates, distance, kind, k);
  distanceGap_ = gapBetween(nearest_.cost, uniform.distance);
  pdGap_ = gapBetween(uniform.pd, mostPd_);
}

PdCharge Trade::chargeAt(double balance) const {
  if (balance == 0 || mostPd_ == 0) return {};
  const double rate = balance / (1 - balance) * distanceGap_ / pdGap_;
  return {rate, kind_, mostPd_, nearest_.price + rate * lastPickPd_};
}

double Trade::shortfall(double balance, double distance, double pd) const {
  return (1 - balance) * (distance - nearest_.bound) / distanceGap_ +
         balance * (mostPd_ - pd) / pdGap_;
}

}  // namespace phylodpp
