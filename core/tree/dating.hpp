// Whether a tree's lengths are times, so that a picture can have a time axis.
#pragma once

#include <optional>
#include <span>

#include "core/tree/shown_tree.hpp"

namespace phylodpp {

// A node at distance x from the root has the time atRoot + x * perLength.
struct Dating {
  double atRoot = 0;
  double perLength = 1;
};

// Ages before the tips, if all tips lie equally far from the root.
std::optional<Dating> datingByAge(const Tree& tree);

// Calendar years, if the tips' distances from the root follow their dates, in years or in days.
// `years` is in the file's order, with NaN for a tip without a date.
std::optional<Dating> datingByCalendar(const ShownTree& shown, std::span<const double> years);

// The same nodes and names, with the time between each node and its parent as its length.
Tree withDates(const Tree& tree, std::span<const double> ofNodes);

}  // namespace phylodpp
