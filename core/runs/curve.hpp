// How many tips, or how much money, is enough? The best that each size can do, as a share of all
// there is to gain.
#pragma once

#include <map>

#include "core/runs/plan.hpp"
#include "core/selection/purse.hpp"

namespace phylodpp {

struct CurvePoint {
  TipIndex k = 0;
  std::optional<double> budget;
  // For max-pd the diversity, and for medoids the weighted mean distance.
  double value = 0;
  // For max-pd, of the whole tree's diversity. For medoids, the cut from the smallest k.
  double share = 0;
  // Whether no set of this size does better.
  bool exact = false;
};

struct CurveReading {
  // Ascending, and closer together at the start.
  std::vector<CurvePoint> points;
  // The smallest size that reaches the target, if any does.
  std::optional<CurvePoint> enough;
};

// It remembers its points, so a second target costs little. A size is a number of tips or, for
// max-pd with costs, of the units that measure them.
class Curve {
 public:
  Curve(const Tree& asRead, const Request& request, Method method);

  // Nothing for a size that the lists or quotas rule out.
  std::optional<CurvePoint> at(std::int64_t size);
  // Runs to four times the request's k or budget and to k = 100, and on if the target needs it.
  // Without a budget, a curve of money runs to the cost of all tips.
  CurveReading read(std::optional<double> target, const Progress& progress);

 private:
  void findRangeOfK();
  void findRangeOfMoney();
  const CurvePoint& point(std::int64_t size);
  double shareOf(double value) const;
  std::int64_t firstReaching(std::int64_t low, std::int64_t high, double needed);

  Tree asRead_;
  Request request_;
  Method method_;
  std::int64_t least_ = 1;
  std::int64_t most_ = 0;
  std::int64_t usualEnd_ = 0;
  std::optional<MoneyUnit> unit_;  // nothing for a curve of k
  double totalWeight_ = 1;
  double whole_ = 0;  // what the shares are of
  double limit_ = 0;  // the value of all tips that may be picked, quotas aside
  std::map<std::int64_t, CurvePoint> known_;
};

}  // namespace phylodpp
