#include "core/tree/dating.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/error.hpp"

namespace phylodpp {
namespace {

// Files round their lengths, so the tips of a dated tree line up only nearly.
constexpr double ageTolerance = 1e-3;
// A tip agrees with its date if it is off by at most this share of the time that the tips span.
constexpr double dateTolerance = 0.05;
// Some tips have only a year, or a date that the dating program overruled.
constexpr double leastAgreeing = 0.8;

std::vector<double> tipDistances(const Tree& tree) {
  std::vector<double> distanceAtDepth(tree.height() + 1);
  std::vector<double> distances(tree.tipCount());
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    const std::int32_t depth = tree.depth(node);
    distanceAtDepth[depth] = distanceAtDepth[depth - 1] + tree.length(node);
    if (tree.isTip(node)) distances[tree.firstTip(node)] = distanceAtDepth[depth];
  }
  return distances;
}

}  // namespace

std::optional<Dating> datingByAge(const Tree& tree) {
  if (!tree.hasUsableLengths() || tree.tipCount() < 3) return std::nullopt;
  const auto [least, most] = std::ranges::minmax(tipDistances(tree));
  if (most - least > ageTolerance * most) return std::nullopt;
  return Dating{.atRoot = most, .perLength = -1};
}

std::optional<Dating> datingByCalendar(const ShownTree& shown, std::span<const double> years) {
  const Tree& tree = shown.tree();
  if (std::ssize(years) != tree.tipCount()) {
    throw InputError("Give one date for each of the ", counted(tree.tipCount(), "tip"), ".");
  }
  const std::vector<double> distances = tipDistances(tree);
  // Without the outer twentieths, since one long branch would make any dates seem to agree.
  std::vector<double> sorted = distances;
  std::ranges::sort(sorted);
  const double least = sorted[sorted.size() / 20];
  const double most = sorted[sorted.size() - 1 - sorted.size() / 20];
  if (!tree.hasUsableLengths() || most - least <= ageTolerance * most) return std::nullopt;
  for (const double yearsPerLength : {1.0, 1 / 365.25}) {
    std::vector<double> rootDates;
    for (TipIndex row = 0; row < tree.tipCount(); ++row) {
      const double year = years[shown.tipAt(row)];
      if (std::isfinite(year)) rootDates.push_back(year - distances[row] * yearsPerLength);
    }
    if (rootDates.size() < 3 || 2 * rootDates.size() < distances.size()) break;
    std::ranges::sort(rootDates);
    const double median = rootDates[rootDates.size() / 2];
    const auto agreeing = std::ranges::count_if(rootDates, [&](double date) {
      return std::abs(date - median) <= dateTolerance * (most - least) * yearsPerLength;
    });
    if (static_cast<double>(agreeing) >= leastAgreeing * static_cast<double>(rootDates.size())) {
      return Dating{.atRoot = median, .perLength = yearsPerLength};
    }
  }
  return std::nullopt;
}

Tree withDates(const Tree& tree, std::span<const double> ofNodes) {
  if (std::ssize(ofNodes) != tree.nodeCount())
    throw InputError("The file does not date its nodes.");
  RawVector<double> lengths(tree.nodeCount());
  lengths[rootNode] = 0;
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    lengths[node] = ofNodes[node] - ofNodes[tree.parent(node)];
  }
  return tree.withLengths(std::move(lengths));
}

}  // namespace phylodpp
