#include "core/sampling/quota_uniform.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace phylodpp {

QuotaUniformSampler::QuotaUniformSampler(OpenGroups open)
    : open_(std::move(open)), laws_(open_.groupCount()), isTaken_(open_.tips().size()) {
  double low = 1e-20;
  double high = 1e20;
  for (int round = 0; round < 60; ++round) {
    const double odds = std::sqrt(low * high);
    const int side = tabulate(odds);
    if (side == 0) break;
    (side < 0 ? low : high) = odds;
  }
}

// Goes outward from the likeliest count, until the chances are far below rounding.
QuotaUniformSampler::CountLaw QuotaUniformSampler::lawOf(const OpenGroups::Group& group,
                                                         double odds) {
  constexpr double negligible = 1e-25;
  const auto rise = [&](TipIndex count) { return odds * (group.size() - count) / (count + 1); };
  const auto mode = static_cast<TipIndex>((group.size() + 1) * (odds / (1 + odds)));
  const TipIndex likeliest = std::clamp(mode, group.least, group.most);
  CountLaw law{likeliest, {1}};
  std::vector<double>& chances = law.cumulative;
  while (law.smallest > group.least && chances.back() > negligible)
    chances.push_back(chances.back() / rise(--law.smallest));
  std::ranges::reverse(chances);
  for (TipIndex count = likeliest; count < group.most && chances.back() > negligible; ++count)
    chances.push_back(chances.back() * rise(count));
  std::partial_sum(chances.begin(), chances.end(), chances.begin());
  return law;
}

int QuotaUniformSampler::tabulate(double odds) {
  double excess = -open_.places();
  double variance = 0;
  for (std::int32_t group = 0; group < open_.groupCount(); ++group) {
    const auto& [smallest, cumulative] = laws_[group] = lawOf(open_.groups()[group], odds);
    double mean = 0;
    double square = 0;
    for (std::size_t above = 1; above < cumulative.size(); ++above) {
      const double chance = (cumulative[above] - cumulative[above - 1]) / cumulative.back();
      mean += chance * static_cast<double>(above);
      square += chance * static_cast<double>(above * above);
    }
    excess += smallest + mean;
    variance += square - mean * mean;
  }
  if (excess * excess <= 0.05 + 0.25 * variance) return 0;
  return excess < 0 ? -1 : 1;
}

std::vector<TipIndex> QuotaUniformSampler::draw(Random& random, const Progress& /*progress*/) {
  std::vector<TipIndex> counts(laws_.size());
  do {
    std::ranges::transform(laws_, counts.begin(), [&](const CountLaw& law) {
      return law.smallest +
             (law.cumulative.size() > 1 ? chooseByWeight(law.cumulative, random) : 0);
    });
  } while (std::reduce(counts.begin(), counts.end()) != open_.places());

  // Floyd's way to choose without repeats.
  std::vector<TipIndex> places;
  for (std::int32_t index = 0; index < open_.groupCount(); ++index) {
    const OpenGroups::Group& group = open_.groups()[index];
    for (TipIndex last = group.end - counts[index]; last < group.end; ++last) {
      const TipIndex place = group.first + random.below(last - group.first + 1);
      places.push_back(isTaken_[place] ? last : place);
      isTaken_[places.back()] = true;
    }
  }
  std::vector<TipIndex> tips = open_.candidates().kept();
  for (const TipIndex place : places) {
    tips.push_back(open_.tips()[place]);
    isTaken_[place] = false;
  }
  return tips;
}

}  // namespace phylodpp
