#include "core/selection/piecewise.hpp"

#include <algorithm>
#include <limits>

namespace phylodpp {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

const Piece* pieceAt(Pieces function, double x) {
  return &*(std::ranges::upper_bound(function.subspan(1), x, {}, &Piece::from) - 1);
}

// Calls visit(from, to, a, b) for each stretch on which both functions are linear.
template <typename Visit>
void forEachStretch(Pieces first, Pieces second, Visit visit) {
  for (double from = first[0].from; from < infinity;) {
    const double firstEnd = first.size() > 1 ? first[1].from : infinity;
    const double secondEnd = second.size() > 1 ? second[1].from : infinity;
    const double to = std::min(firstEnd, secondEnd);
    if (to > from) visit(from, to, first[0], second[0]);
    if (firstEnd == to) first = first.subspan(1);
    if (secondEnd == to) second = second.subspan(1);
    from = to;
  }
}

}  // namespace

double valueAt(Pieces function, double x) {
  return function.empty() ? infinity : pieceAt(function, x)->at(x);
}

void shift(Pieces function, double offset, double start, Function& result) {
  if (function.empty()) return result.clear();
  function = function.subspan(pieceAt(function, start + offset) - function.data());
  result.resize(function.size());
  std::ranges::transform(function, result.begin(), [&](const Piece& piece) {
    return Piece{std::max(piece.from - offset, start), piece.at(offset), piece.slope};
  });
  result[0].from = start;
}

void add(Pieces first, Pieces second, double constant, Function& result) {
  if (first.empty() || second.empty()) return result.clear();
  result.resize(first.size() + second.size());
  Piece* end = result.data();
  forEachStretch(first, second, [&](double from, double /*to*/, const Piece& a, const Piece& b) {
    *end++ = {from, a.intercept + b.intercept + constant, a.slope + b.slope};
  });
  result.resize(end - result.data());
}

void lowerEnvelope(Pieces first, Pieces second, Function& result) {
  if (first.empty()) std::swap(first, second);
  if (second.empty()) {
    result.assign(first.begin(), first.end());
    return;
  }
  result.resize(2 * (first.size() + second.size()));
  Piece* end = result.data();
  const auto append = [&](double from, const Piece& line) {
    const bool continues =
        end != result.data() && end[-1].slope == line.slope && end[-1].intercept == line.intercept;
    if (!continues) *end++ = {from, line.intercept, line.slope};
  };
  forEachStretch(first, second, [&](double from, double to, const Piece& a, const Piece& b) {
    if (a.slope == b.slope) {
      append(from, a.intercept <= b.intercept ? a : b);
      return;
    }
    const Piece& steep = a.slope > b.slope ? a : b;
    const Piece& flat = a.slope > b.slope ? b : a;
    const double crossing = (flat.intercept - steep.intercept) / (steep.slope - flat.slope);
    if (crossing > from) append(from, steep);
    if (crossing < to) append(std::max(from, crossing), flat);
  });
  result.resize(end - result.data());
}

bool comesWithin(Pieces function, Pieces floor, double slack) {
  if (function.empty()) return false;
  bool within = false;
  forEachStretch(function, floor, [&](double from, double to, const Piece& a, const Piece& b) {
    within = within || a.at(from) - b.at(from) <= slack ||
             (to < infinity && a.at(to) - b.at(to) <= slack);
  });
  return within;
}

}  // namespace phylodpp
