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

void append(std::vector<Piece>& function, double from, const Piece& line) {
  const bool continues = !function.empty() && function.back().slope == line.slope &&
                         function.back().intercept == line.intercept;
  if (!continues) function.push_back({from, line.intercept, line.slope});
}

}  // namespace

double valueAt(Pieces function, double x) {
  return function.empty() ? infinity : pieceAt(function, x)->at(x);
}

void shift(Pieces function, double offset, double start, std::vector<Piece>& result) {
  result.clear();
  if (function.empty()) return;
  for (const Piece& piece : function.subspan(pieceAt(function, start + offset) - function.data())) {
    result.push_back({std::max(piece.from - offset, start), piece.at(offset), piece.slope});
  }
  result[0].from = start;
}

void add(Pieces first, Pieces second, double constant, std::vector<Piece>& result) {
  result.clear();
  if (first.empty() || second.empty()) return;
  forEachStretch(first, second, [&](double from, double /*to*/, const Piece& a, const Piece& b) {
    result.push_back({from, a.intercept + b.intercept + constant, a.slope + b.slope});
  });
}

void lowerEnvelope(Pieces first, Pieces second, std::vector<Piece>& result) {
  if (first.empty()) std::swap(first, second);
  if (second.empty()) {
    result.assign(first.begin(), first.end());
    return;
  }
  result.clear();
  forEachStretch(first, second, [&](double from, double to, const Piece& a, const Piece& b) {
    if (a.slope == b.slope) {
      append(result, from, a.intercept <= b.intercept ? a : b);
      return;
    }
    const Piece& steep = a.slope > b.slope ? a : b;
    const Piece& flat = a.slope > b.slope ? b : a;
    const double crossing = (flat.intercept - steep.intercept) / (steep.slope - flat.slope);
    if (crossing > from) append(result, from, steep);
    if (crossing < to) append(result, std::max(from, crossing), flat);
  });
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
