#include "core/sampling/group_tilt.hpp"

#include <cmath>
#include <utility>

#include "core/base/short_calls.hpp"
#include "core/sampling/tilt.hpp"

namespace phylodpp {
namespace {

// Keeps every load below that of a kept tip: see network.hpp.
constexpr double greatestLogZ = 310;
constexpr double longestStep = 16;

// A group's mean count as log odds between none and all of its tips. That is nearly linear in log
// z. The margin makes both ends finite.
struct CountScale {
  static constexpr double margin = 0.02;
  double size;

  double logOdds(double count) const {
    return std::log((count + margin) / (size - count + margin));
  }
  double count(double logOdds) const {
    return (size + 2 * margin) / (1 + std::exp(-logOdds)) - margin;
  }
};

class Search {
 public:
  Search(GroupTilt& tilt, const OpenGroups& open)
      : tilt_(tilt),
        open_(open),
        tree_(tilt.network.tree()),
        inverses_(tree_.nodeCount() - tree_.tipCount()),
        states_(open.groupCount()) {}

  void run() {
    // A few hundredths of a second.
    const int rounds =
        std::clamp(3'000'000 / (tree_.nodeCount() + 100 * open_.groupCount()), 1, 200);
    measure();
    for (int round = 0; round < rounds && step(); ++round) measure();
  }

 private:
  struct State {
    double z = 0;
    double mean = 0;
    // The steps are this many times those that would do if the tips were independent.
    double stride = 1;
    double lastStep = 0;
  };

  double loadOf(NodeId tip) const {
    const std::int32_t group = open_.groupOf(tree_.firstTip(tip));
    return tilt_.network.load(tip, group < 0 ? 1 : states_[group].z);
  }

  // Up the tree with conductances, and down with each node's effective resistance to ground.
  void measure() {
    const Network& network = tilt_.network;
    for (std::int32_t group = 0; group < open_.groupCount(); ++group) {
      states_[group].z = std::exp(tilt_.logZs[group]);
      states_[group].mean = tilt_.variances[group] = 0;
    }
    std::vector<double> byDepth(tree_.height() + 2);
    forEachBackIn(1, tree_.nodeCount(), [&](NodeId node) {
      double* const sums = &byDepth[tree_.depth(node)];
      const bool isTip = tree_.isTip(node);
      const double below = isTip ? loadOf(node) : std::exchange(sums[1], 0);
      const double inverse = 1 / (1 + network.resistance(node) * below);
      sums[0] += below * inverse;
      if (!isTip) inverses_[tree_.innerIndex(node)] = inverse;
    });
    byDepth[1] = 1 / (byDepth[1] + (network.unrooted() ? 0 : 1 / network.resistance(rootNode)));
    forEachIn(1, tree_.nodeCount(), [&](NodeId node) {
      double* const above = &byDepth[tree_.depth(node)];
      const double resistance = network.resistance(node);
      if (!tree_.isTip(node)) {
        const double inverse = inverses_[tree_.innerIndex(node)];
        above[1] = inverse * (above[0] * inverse + resistance);
        return;
      }
      const double load = loadOf(node);
      const double inverse = 1 / (1 + resistance * load);
      record(tree_.firstTip(node), load * inverse * (above[0] * inverse + resistance));
    });
  }

  void record(TipIndex tip, double chance) {
    tilt_.chances[tip] = chance = std::min(chance, 1.0);
    if (!open_.candidates().isFree(tip)) return;
    const std::int32_t group = open_.groupOf(tip);
    states_[group].mean += chance;
    tilt_.variances[group] += chance * (1 - chance);
  }

  // The count that the group would have at that log z, were it not for its limits.
  double expectedAt(std::int32_t index, double logZ) const {
    const CountScale scale{static_cast<double>(open_.groups()[index].size())};
    const State& state = states_[index];
    return scale.count(scale.logOdds(state.mean) + (logZ - tilt_.logZs[index]) / state.stride);
  }
  double targetAt(std::int32_t index, double logZ) const {
    const OpenGroups::Group& group = open_.groups()[index];
    return std::clamp<double>(expectedAt(index, logZ), group.least, group.most);
  }

  double logZToFillPlaces() const {
    double low = -greatestLogZ;
    double high = greatestLogZ;
    while (high - low > 1e-3) {
      const double middle = (low + high) / 2;
      double total = 0;
      for (std::int32_t group = 0; group < open_.groupCount(); ++group)
        total += targetAt(group, middle);
      (total < open_.places() ? low : high) = middle;
    }
    return high;
  }

  // Returns false once every group is near enough. Identical tips put long flats in a group's
  // count, so its stride grows while that helps too little, and shrinks when it overshoots.
  bool step() {
    const double loose = tilt_.looseLogZ = logZToFillPlaces();
    std::vector<double> next = tilt_.logZs;
    bool isNear = true;
    for (std::int32_t group = 0; group < open_.groupCount(); ++group) {
      const CountScale scale{static_cast<double>(open_.groups()[group].size())};
      State& state = states_[group];
      const double target = targetAt(group, loose);
      const double wanted = scale.logOdds(target) - scale.logOdds(state.mean);
      next[group] += std::clamp(wanted * state.stride, -longestStep, longestStep);
      next[group] = std::clamp(next[group], -greatestLogZ, greatestLogZ);
      isNear = isNear &&
               std::abs(target - state.mean) <= 0.02 + 0.03 * std::sqrt(tilt_.variances[group]);
      const double ratio = state.lastStep == 0 ? 0 : wanted / state.lastStep;
      if (ratio > 0.5) state.stride = std::min(1.5 * state.stride, 1000.0);
      if (ratio < -0.3) state.stride = std::max(state.stride / 3, 0.5);
      state.lastStep = wanted;
    }
    if (!isNear) tilt_.logZs = std::move(next);
    return !isNear;
  }

  GroupTilt& tilt_;
  const OpenGroups& open_;
  const Tree& tree_;
  RawVector<double> inverses_;  // of the inner nodes' factors
  std::vector<State> states_;
};

}  // namespace

GroupTilt::GroupTilt(Network unsettled, const OpenGroups& open)
    : network(std::move(unsettled)),
      chances(network.tree().tipCount()),
      variances(open.groupCount()) {
  network.reweigh(open.candidates(), [z = network.firstZ(open.places())](TipIndex) { return z; });
  logZs.assign(open.groupCount(), std::log(Tilt(network, open.candidates(), open.k()).z()));
  Search(*this, open).run();
}

Network GroupTilt::tiltedNetwork(const OpenGroups& open) const {
  Network tilted = network;
  tilted.reweigh(open.candidates(),
                 [&](TipIndex tip) { return std::exp(logZs[open.groupOf(tip)]); });
  return tilted;
}

}  // namespace phylodpp
