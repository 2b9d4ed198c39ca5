#include "core/sampling/quota_exact.hpp"

#include <cmath>
#include <numbers>

#include "core/sampling/chain.hpp"
#include "core/sampling/exact_sampler.hpp"

namespace phylodpp {
namespace {

// A double, since it may be huge.
double setCount(double tips, TipIndex size) {
  double count = 1;
  for (TipIndex taken = 0; taken < std::min<double>(size, tips - size) && count < 1e30; ++taken)
    count *= (tips - taken) / (taken + 1);
  return count;
}

class ListingSampler : public Sampler {
 public:
  ListingSampler(const OpenGroups& open, WeightedDeterminant& weights, double strength)
      : k_(open.k()) {
    std::vector<char> isMember(open.tips().size());
    std::fill_n(isMember.begin(), open.places(), 1);
    do {
      std::vector<TipIndex> set = open.candidates().kept();
      double logQuality = 0;
      for (std::size_t place = 0; place < isMember.size(); ++place) {
        if (isMember[place] == 0) continue;
        set.push_back(open.tips()[place]);
        logQuality += std::log(weights.quality(set.back()));
      }
      if (!open.allows(open.countsOf(set))) continue;
      cumulative_.push_back(logQuality + weights.determinant().assign(set));
      sets_.insert(sets_.end(), set.begin(), set.end());
    } while (std::ranges::prev_permutation(isMember).found);

    const double greatest = std::ranges::max(cumulative_);
    double sum = 0;
    for (double& entry : cumulative_) entry = sum += std::exp(strength * (entry - greatest));
  }

  std::vector<TipIndex> draw(Random& random, const Progress& /*progress*/) override {
    const auto first = sets_.begin() + std::ptrdiff_t{k_} * chooseByWeight(cumulative_, random);
    return {first, first + k_};
  }

 private:
  TipIndex k_;
  std::vector<TipIndex> sets_;  // one after another
  std::vector<double> cumulative_;
};

class RejectionSampler : public Sampler {
 public:
  RejectionSampler(const OpenGroups& open, const GroupTilt& tilt)
      : open_(open),
        tilted_(tilt.tiltedNetwork(open), open.candidates(), open.k()),
        boosts_(tilt.logZs) {
    for (double& boost : boosts_) boost -= tilt.looseLogZ;
  }

  // Whether at least one try in about `tries` succeeds.
  bool succeedsWithin(double tries) {
    constexpr int successes = 4;
    Random random(0);
    double sum = 0;
    for (double done = 0; done < successes * tries && sum < successes; ++done)
      sum += acceptance(tilted_.draw(random, ignoreProgress));
    return sum >= successes;
  }

  std::vector<TipIndex> draw(Random& random, const Progress& /*progress*/) override {
    for (;;) {
      std::vector<TipIndex> tips = tilted_.draw(random, ignoreProgress);
      if (random.uniform() < acceptance(tips)) return tips;
    }
  }

 private:
  // Undoes the tilt. It is 1 where each group stands at the limit that it was pushed toward.
  double acceptance(std::span<const TipIndex> tips) const {
    const std::vector<TipIndex> counts = open_.countsOf(tips);
    if (!open_.allows(counts)) return 0;
    double favour = 0;
    for (std::int32_t index = 0; index < open_.groupCount(); ++index) {
      const OpenGroups::Group& group = open_.groups()[index];
      favour += boosts_[index] * (counts[index] - (boosts_[index] > 0 ? group.least : group.most));
    }
    return std::exp(-favour);
  }

  OpenGroups open_;
  ExactSampler tilted_;
  std::vector<double> boosts_;  // by group: its log z over that of the loose ones
};

// A hopeful guess. Repulsion seldom cuts a count's variance to less than a quarter.
double leastLogTries(const OpenGroups& open, const GroupTilt& tilt) {
  double logTries = 0;
  for (std::int32_t index = 0; index < open.groupCount(); ++index) {
    const OpenGroups::Group& group = open.groups()[index];
    const double width = group.most - group.least + 1;
    logTries +=
        std::max(0.0, std::log(std::sqrt(std::numbers::pi / 2 * tilt.variances[index]) / width));
    if (group.least == group.most) logTries += std::min(tilt.variances[index], 1.0) / 4;
  }
  return logTries;
}

}  // namespace

bool canList(const OpenGroups& open, bool byMatrix) {
  // About a twentieth of a second, in tips added to a determinant.
  constexpr double mostWork = 5e5;
  const double k = open.k();
  const auto free = static_cast<double>(open.tips().size());
  const double perSet = !byMatrix ? k + (free + open.candidates().tipCount() / 16.0) / 32
                                  : k + k * k * k / 100 + free / 32;
  return setCount(free, open.places()) * perSet <= mostWork;
}

std::unique_ptr<Sampler> listingSampler(const OpenGroups& open, WeightedDeterminant weights,
                                        double strength) {
  return std::make_unique<ListingSampler>(open, weights, strength);
}

std::unique_ptr<Sampler> rejectionSampler(const OpenGroups& open, const GroupTilt& tilt) {
  // A draw may take about as long as one by the chain. Both costs are in the chain's steps.
  const double perTry = 2 + open.k() + open.candidates().tipCount() / 500.0;
  const double tries =
      20 + static_cast<double>(defaultSteps(open.candidates().eligibleCount(), open.k(), 1, true)) /
               perTry;
  if (leastLogTries(open, tilt) > std::log(tries) + 5) return nullptr;
  auto sampler = std::make_unique<RejectionSampler>(open, tilt);
  return sampler->succeedsWithin(tries) ? std::move(sampler) : nullptr;
}

}  // namespace phylodpp
