// Sequential minimal optimisation, choosing pairs by second-order gain (Fan, Chen and Lin 2005).
// The unknowns are the signed weights y * alpha, which add up to 0.
#include "core/learning/smo.hpp"

#include <algorithm>
#include <limits>

#include "core/base/error.hpp"

namespace phylodpp {
namespace {

constexpr double tolerance = 1e-4;
constexpr double infinity = std::numeric_limits<double>::infinity();
// Steps times objects.
constexpr std::int64_t workLimit = 4'000'000'000;

struct Unknown {
  std::int32_t object;
  double square;  // K(x, x)
  double lowest;
  double highest;
  double slope;  // of the dual objective: the label less the decision without bias
  double weight = 0;
};

class Solver {
 public:
  Solver(const Eigen::MatrixXd& gram, const Side& first, const Side& second) : gram_(gram) {
    for (const std::int32_t object : first.objects) {
      unknowns_.push_back({object, gram(object, object), 0, first.cost, 1});
    }
    for (const std::int32_t object : second.objects) {
      unknowns_.push_back({object, gram(object, object), -second.cost, 0, -1});
    }
  }

  Boundary solve() {
    for (std::int64_t work = 0; work < workLimit; work += std::ssize(unknowns_)) {
      Unknown& rising = *std::ranges::max_element(unknowns_, {}, [](const Unknown& each) {
        return each.weight < each.highest ? each.slope : -infinity;
      });
      const auto [falling, leastSlope] = partnerOf(rising);
      if (rising.slope - leastSlope < tolerance) return boundary((rising.slope + leastSlope) / 2);
      trade(rising, *falling);
    }
    throw InputError("The SVM did not settle. Lower the cost.");
  }

 private:
  double curvature(const Unknown& one, const Unknown& other) const {
    return std::max(1e-12, one.square + other.square - 2 * gram_(other.object, one.object));
  }

  // The weight whose fall gains most, and the least slope among those that can fall.
  std::pair<Unknown*, double> partnerOf(const Unknown& rising) {
    Unknown* best = unknowns_.data();
    double bestGain = 0;
    double leastSlope = infinity;
    for (Unknown& each : unknowns_) {
      if (each.weight <= each.lowest) continue;
      leastSlope = std::min(leastSlope, each.slope);
      const double gap = rising.slope - each.slope;
      if (gap <= 0) continue;
      const double gain = gap * gap / curvature(rising, each);
      if (gain <= bestGain) continue;
      bestGain = gain;
      best = &each;
    }
    return {best, leastSlope};
  }

  void trade(Unknown& rising, Unknown& falling) {
    const double roomAbove = rising.highest - rising.weight;
    const double roomBelow = falling.weight - falling.lowest;
    const double amount = std::min(
        {(rising.slope - falling.slope) / curvature(rising, falling), roomAbove, roomBelow});
    rising.weight = amount == roomAbove ? rising.highest : rising.weight + amount;
    falling.weight = amount == roomBelow ? falling.lowest : falling.weight - amount;
    const double* up = &gram_(0, rising.object);
    const double* down = &gram_(0, falling.object);
    for (Unknown& each : unknowns_) each.slope -= amount * (up[each.object] - down[each.object]);
  }

  Boundary boundary(double bias) const {
    Boundary result{.objects = {}, .weights = {}, .bias = bias};
    for (const Unknown& each : unknowns_) {
      if (each.weight == 0) continue;
      result.objects.push_back(each.object);
      result.weights.push_back(each.weight);
    }
    return result;
  }

  const Eigen::MatrixXd& gram_;
  std::vector<Unknown> unknowns_;
};

}  // namespace

Boundary separate(const Eigen::MatrixXd& gram, const Side& first, const Side& second) {
  return Solver(gram, first, second).solve();
}

}  // namespace phylodpp
