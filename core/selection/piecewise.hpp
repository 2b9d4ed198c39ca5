// Piecewise-linear functions of a distance, which may jump between pieces.
#pragma once

#include <span>

#include "core/base/raw_vector.hpp"

namespace phylodpp {

// Holds from `from` to the next piece's; the last piece has no end.
struct Piece {
  double from;
  double intercept;
  double slope;

  double at(double x) const { return intercept + slope * x; }
};

// No pieces means infinite everywhere. Two functions that are combined start at the same point.
using Pieces = std::span<const Piece>;

using Function = RawVector<Piece>;

// Before the first piece, that piece is extended.
double valueAt(Pieces function, double x);

// Each of these overwrites `result`.
// x -> function(x + offset), from `start` on.
void shift(Pieces function, double offset, double start, Function& result);
void add(Pieces first, Pieces second, double constant, Function& result);
void lowerEnvelope(Pieces first, Pieces second, Function& result);

// Whether `function` is anywhere no more than `slack` above `floor`.
bool comesWithin(Pieces function, Pieces floor, double slack);

}  // namespace phylodpp
