#include "core/runs/curve.hpp"

#include <cmath>
#include <utility>

#include "core/base/error.hpp"
#include "core/runs/marks.hpp"
#include "core/runs/optimiser.hpp"

namespace phylodpp {
namespace {

constexpr int intervals = 16;
constexpr double rounding = 1e-9;
constexpr int mostGuesses = 8;

// The allowed k nearest to this one. Each refusal of a size names a size that it would pass.
std::int64_t nearestAllowed(const Tree& asRead, Request request, double k) {
  for (bool rose = false, fell = false;;) {
    request.k = k;
    try {
      return Plan(asRead, request).k;
    } catch (const InputError& error) {
      const std::string_view code = error.fault().code;
      rose = rose || code == "k-too-small";
      fell = fell || code == "k-too-large";
      if (!code.starts_with("k-too-") || (rose && fell)) throw;
      for (const Fault::Field& field : error.fault().fields) {
        if (std::string_view(field.name) == (rose ? "least" : "most")) k = field.number;
      }
      if (k == request.k) throw;
    }
  }
}

}  // namespace

Curve::Curve(const Tree& asRead, const Request& request, Method method)
    : asRead_(asRead), request_(problemFor(asRead, request, method)), method_(method) {
  request_.budget ? findRangeOfMoney() : findRangeOfK();
  const Plan plan(asRead_, request_);
  const std::vector<TipIndex> eligible = plan.candidates.eligibleTips();
  if (method == Method::medoids) {
    const TipCost cost(plan.tree, plan.candidates, 0, false);
    if (cost.totalWeight() > 0) totalWeight_ = cost.totalWeight();
    limit_ = cost.total(eligible) / totalWeight_;
    whole_ = point(least_).value;
    known_[least_].share = shareOf(whole_);
    return;
  }
  std::vector<TipIndex> counted;
  for (TipIndex tip = 0; tip < plan.tree.tipCount(); ++tip) {
    if (plan.candidates.isCounted(tip)) counted.push_back(tip);
  }
  whole_ = pdOf(plan.valuedTree(), plan.pdKind(), counted);
  limit_ = counted == eligible ? whole_ : pdOf(plan.valuedTree(), plan.pdKind(), eligible);
}

void Curve::findRangeOfK() {
  const std::int64_t asked = request_.k || request_.extra ? Plan(asRead_, request_).k : 0;
  request_.extra.reset();
  least_ = nearestAllowed(asRead_, request_, 1);
  most_ = nearestAllowed(asRead_, request_, asRead_.tipCount());
  usualEnd_ = std::max<std::int64_t>(100, 4 * std::max(asked, least_));
  request_.k = static_cast<double>(least_);
}

void Curve::findRangeOfMoney() {
  const Plan plan(asRead_, request_);
  const Purse purse(plan.candidates, plan.costs, std::numeric_limits<double>::max());
  unit_ = purse.unit();
  least_ = static_cast<std::int64_t>(purse.cost(cheapestSet(plan.candidates, plan.costs)));
  most_ = static_cast<std::int64_t>(purse.cost(plan.candidates.eligibleTips()));
  const double wanted = 4 * *plan.budget / unit_->inMoney(1);
  usualEnd_ = wanted > 0 && wanted < static_cast<double>(most_) ? std::llround(wanted) : most_;
}

double Curve::shareOf(double value) const {
  if (whole_ == 0) return 1;
  return method_ == Method::medoids ? 1 - value / whole_ : value / whole_;
}

const CurvePoint& Curve::point(std::int64_t size) {
  if (const auto known = known_.find(size); known != known_.end()) return known->second;
  if (unit_) {
    request_.budget = unit_->inMoney(static_cast<double>(size));
  } else {
    request_.k = static_cast<double>(size);
  }
  const Plan plan(asRead_, request_);
  const BestSet best = makeOptimiser(plan, ignoreProgress)->sketch();
  const double value = best.optimality.objective / totalWeight_;
  return known_[size] = {static_cast<TipIndex>(best.tips.size()), plan.budget, value,
                         shareOf(value), best.optimality.objective == best.optimality.bound};
}

std::optional<CurvePoint> Curve::at(std::int64_t size) {
  return size < least_ || size > most_ ? std::nullopt : std::optional(point(size));
}

// A curve is smooth, so a line through two points aims well. Halving finishes what that leaves.
std::int64_t Curve::firstReaching(std::int64_t low, std::int64_t high, double needed) {
  std::int64_t older = low;
  std::int64_t newer = high;
  for (int guess = 0; high - low > 1; ++guess) {
    const double slope =
        (point(newer).share - point(older).share) / static_cast<double>(newer - older);
    std::int64_t size = low + (high - low) / 2;
    if (guess < mostGuesses && slope > 0) {
      const double aim = static_cast<double>(newer) + (needed - point(newer).share) / slope;
      size = static_cast<std::int64_t>(
          std::clamp(std::ceil(aim), static_cast<double>(low + 1), static_cast<double>(high - 1)));
    }
    (point(size).share >= needed ? high : low) = size;
    older = std::exchange(newer, size);
  }
  return high;
}

CurveReading Curve::read(std::optional<double> target, const Progress& progress) {
  if (target && !(*target > 0 && *target <= 1)) {
    throw InputError(Fault("bad-target"), "The target is a share above 0 and at most 1, not ",
                     *target, ".");
  }
  const double needed = target.value_or(0) - rounding;
  const bool mayBeReached = target && shareOf(limit_) >= needed;
  std::int64_t end = std::clamp(usualEnd_, least_, most_);
  while (mayBeReached && end < most_ && point(end).share < needed)
    end = std::clamp<std::int64_t>(2 * end, 1, most_);

  CurveReading reading;
  std::int64_t before = least_;
  for (int place = 0; place <= intervals; ++place) {
    const double along = std::pow(static_cast<double>(place) / intervals, 2);
    const std::int64_t size = least_ + std::llround(static_cast<double>(end - least_) * along);
    if (place > 0 && size == before) continue;
    if (target && !reading.enough && point(size).share >= needed) {
      const std::int64_t first = firstReaching(before, size, needed);
      reading.enough = point(first);
      if (first != size) reading.points.push_back(point(first));
    }
    reading.points.push_back(point(size));
    before = size;
    progress(static_cast<double>(place) / intervals);
  }
  return reading;
}

}  // namespace phylodpp
