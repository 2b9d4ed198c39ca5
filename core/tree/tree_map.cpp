#include "core/tree/tree_map.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/error.hpp"
#include "core/tree/span.hpp"

namespace phylodpp {
namespace {

constexpr int firstStoredLevel = 4;
constexpr std::int32_t mostLines = 100'000;
// Of the nodes that lead from the root to all the tips in view, only the last few are drawn.
constexpr std::int32_t mostStemNodes = 100;

// The tips in a window, cut into bins. Bins start at multiples of their size, a power of two, so
// that the same tips stand for them while the window moves.
struct Bins {
  TipIndex first;
  TipIndex end;
  int level = 0;

  Bins(const Tree& tree, const MapWindow& window) {
    const double tips = tree.tipCount();
    const double rows = window.rows();
    if (!(rows > 0 && window.top < tips && window.bottom > 0 && std::isfinite(rows))) {
      throw InputError("The map's window must cover some of the rows from 0 to ", tips, ".");
    }
    if (window.lines < 1 || window.lines > mostLines) {
      throw InputError("The map must have from 1 to ", mostLines, " lines.");
    }
    first = static_cast<TipIndex>(std::max(window.top, 0.0));
    end = static_cast<TipIndex>(std::ceil(std::min(window.bottom, tips)));
    while (std::ldexp(window.lines, level) < std::min(rows, tips)) ++level;
  }
};

// A bar reaches either the children that are drawn, or all of them.
enum class Bars { drawnChildren, allChildren };

bool mayBeLandmark(const Tree& tree, NodeId node, double rows) {
  const TipIndex tips = tree.tipsUnder(node);
  return tips >= std::max(2.0, rows / 45) && tips <= 0.6 * rows && isCladeName(tree.label(node)) &&
         !isSerialLabel(tree.label(node));
}

// The paths to some tips, with every node in its place.
struct Paths {
  Span span;
  std::vector<double> x;
  std::vector<std::int32_t> childCounts;

  Paths(const Tree& tree, std::span<const TipIndex> tips)
      : span(spanOf(tree, tipNodes(tree, tips))), x(span.nodes.size()), childCounts(x.size()) {
    for (std::size_t entry = 1; entry < x.size(); ++entry) {
      x[entry] = x[span.parents[entry]] + tree.length(span.nodes[entry]);
      ++childCounts[span.parents[entry]];
    }
  }
};

Branches branchesTo(const Tree& tree, std::span<const TipIndex> tips, const MapWindow& window,
                    Bars bars) {
  Branches branches;
  if (tips.empty()) return branches;
  const auto yOf = [&](NodeId node) {
    const double row = tree.firstTip(node) + tree.tipsUnder(node) / 2.0;
    return static_cast<float>(std::clamp((row - window.top) / window.rows(), -1.0, 2.0));
  };
  const auto extendBar = [&](std::int32_t drawn, NodeId child) {
    branches.barTops[drawn] = std::min(branches.barTops[drawn], yOf(child));
    branches.barBottoms[drawn] = std::max(branches.barBottoms[drawn], yOf(child));
  };
  const auto [span, x, childCounts] = Paths(tree, tips);
  const double pixelHeight = 1.0 / window.lines;
  const double pixelWidth = (std::ranges::max(x) - x[span.commonAncestor]) * pixelHeight;
  const bool isThinned = window.rows() > window.lines;

  // For each entry of the span, the position of the node that is drawn for it.
  std::vector<std::int32_t> drawnAs(x.size());
  // The height of the straight line that passes through the entry before, if one does.
  std::optional<float> straightY;
  NodeId head = rootNode;
  for (std::int32_t entry = 0; entry < std::ssize(x); ++entry) {
    const NodeId node = span.nodes[entry];
    const float y = yOf(node);
    const std::int32_t parent = entry == 0 ? -1 : drawnAs[span.parents[entry]];
    const std::optional<float> arrivingY = std::exchange(straightY, std::nullopt);
    if (!arrivingY) head = node;
    if (parent >= 0) {
      extendBar(parent, node);
      if (bars == Bars::allChildren && !arrivingY) {
        extendBar(parent, tree.parent(node) + 1);
        if (tree.contains(tree.parent(node), tree.end(node))) extendBar(parent, tree.end(node));
      }
      if (isThinned && childCounts[entry] == 1 && !mayBeLandmark(tree, node, window.rows()) &&
          std::abs(yOf(span.nodes[entry + 1]) - arrivingY.value_or(y)) < pixelHeight) {
        straightY = arrivingY.value_or(y);
      }
      const bool isFarAbove = entry + mostStemNodes < span.commonAncestor;
      const bool sharesPixel = x[entry] - branches.x[parent] <= pixelWidth &&
                               std::abs(y - branches.y[parent]) < pixelHeight;
      if (!tree.isTip(node) && (straightY || isFarAbove || sharesPixel)) {
        drawnAs[entry] = parent;
        continue;
      }
    }
    drawnAs[entry] = static_cast<std::int32_t>(branches.nodes.size());
    branches.nodes.push_back(node);
    branches.heads.push_back(head);
    branches.parents.push_back(parent);
    branches.tips.push_back(tree.isTip(node) ? tree.firstTip(node) : -1);
    branches.x.push_back(x[entry]);
    branches.y.push_back(y);
    branches.barTops.push_back(y);
    branches.barBottoms.push_back(y);
  }
  return branches;
}

std::vector<Place> landmarksOf(const Tree& tree, const Branches& branches, double rows) {
  // Beside N10 and N11, N2 is a serial number too.
  const bool isNumbered = std::ranges::any_of(branches.nodes, [&](NodeId node) {
    return !tree.isTip(node) && isSerialLabel(tree.label(node));
  });
  std::vector<NodeId> clades;
  for (const NodeId node : branches.nodes) {
    if (!mayBeLandmark(tree, node, rows)) continue;
    if (isNumbered && tree.label(node).size() == 2 && isSerialLabel(concat(tree.label(node), 0)))
      continue;
    if (!clades.empty() && tree.contains(clades.back(), node)) {
      // Only a large clade gives way to the named clades inside it.
      if (tree.tipsUnder(clades.back()) <= 0.25 * rows) continue;
      clades.pop_back();
    }
    clades.push_back(node);
  }
  std::vector<Place> landmarks;
  landmarks.reserve(clades.size());
  for (const NodeId node : clades) landmarks.push_back(placeOf(tree, node));
  return landmarks;
}

}  // namespace

TreeMap::TreeMap(const Tree& tree) : tree_(tree), tipDistances_(tree.tipCount()) {
  std::vector<double> distanceAtDepth(tree.height() + 1);
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    const std::int32_t depth = tree.depth(node);
    distanceAtDepth[depth] = distanceAtDepth[depth - 1] + tree.length(node);
    // A clade's value is overwritten by its first tip's, which saves a branch.
    tipDistances_[tree.firstTip(node)] = static_cast<float>(distanceAtDepth[depth]);
  }
  for (int level = firstStoredLevel; (tree.tipCount() - 1) >> (level - 1) > 0; ++level) {
    std::vector<TipIndex> tips(((tree.tipCount() - 1) >> level) + 1);
    for (TipIndex bin = 0; bin < std::ssize(tips); ++bin) tips[bin] = farthest(level, bin);
    farthestTips_.push_back(std::move(tips));
  }
}

TipIndex TreeMap::farthest(int level, TipIndex bin) const {
  const int stored = level - firstStoredLevel;
  if (stored >= 0 && stored < std::ssize(farthestTips_)) return farthestTips_[stored][bin];
  if (stored > 0) {
    const std::vector<TipIndex>& halves = farthestTips_.back();
    const TipIndex upper = halves[2 * bin];
    const TipIndex lower = 2 * bin + 1 < std::ssize(halves) ? halves[2 * bin + 1] : upper;
    return tipDistances_[lower] > tipDistances_[upper] ? lower : upper;
  }
  const auto start = tipDistances_.begin();
  const TipIndex end = std::min((bin + 1) << level, tree_.tipCount());
  return static_cast<TipIndex>(std::max_element(start + (bin << level), start + end) - start);
}

MapFrame TreeMap::frame(const MapWindow& window) const {
  const Bins bins(tree_, window);
  MapFrame frame;
  frame.firstRow = bins.first >> bins.level << bins.level;
  frame.rowsPerCell = 1 << bins.level;
  std::vector<TipIndex> tips;
  for (TipIndex row = frame.firstRow; row < bins.end; row += frame.rowsPerCell) {
    tips.push_back(farthest(bins.level, row >> bins.level));
    frame.cellTips.push_back(row + std::min(frame.rowsPerCell, tree_.tipCount() - row) / 2);
  }
  frame.branches = branchesTo(tree_, tips, window, Bars::allChildren);
  const Branches& drawn = frame.branches;
  frame.left = frame.right = std::ranges::max(drawn.x);
  for (std::size_t entry = 0; entry < drawn.nodes.size(); ++entry) {
    if (tree_.tipsUnder(drawn.nodes[entry]) > window.rows()) continue;
    const bool startsAtParent = entry > 0 && drawn.tips[entry] >= 0;
    frame.left = std::min(frame.left, drawn.x[startsAtParent ? drawn.parents[entry] : entry]);
  }
  frame.landmarks = landmarksOf(tree_, drawn, window.rows());
  return frame;
}

Branches TreeMap::pathsTo(std::span<const TipIndex> marked, const MapWindow& window) const {
  const Bins bins(tree_, window);
  const TipIndex firstBin = bins.first >> bins.level;
  std::vector<TipIndex> firstOfBins(((bins.end - 1) >> bins.level) - firstBin + 1, bins.end);
  std::vector<TipIndex> tips;
  for (const TipIndex tip : marked) {
    if (tip < bins.first || tip >= bins.end) continue;
    TipIndex& first = firstOfBins[(tip >> bins.level) - firstBin];
    first = std::min(first, tip);
    if (std::ssize(tips) <= window.lines) tips.push_back(tip);
  }
  if (std::ssize(tips) > window.lines) tips = std::move(firstOfBins);
  std::erase(tips, bins.end);
  std::ranges::sort(tips);
  tips.erase(std::ranges::unique(tips).begin(), tips.end());
  return branchesTo(tree_, tips, window, Bars::drawnChildren);
}

Skeleton skeletonOf(const Tree& tree, std::span<const TipIndex> tips) {
  const auto [span, x, childCounts] = Paths(tree, tips);
  Skeleton skeleton;
  // For each entry of the span, the nearest entry at or above it that is kept, and its position.
  std::vector<std::int32_t> keptAs(x.size(), span.commonAncestor);
  std::vector<std::int32_t> positions(x.size(), -1);
  for (std::int32_t entry = span.commonAncestor; entry < std::ssize(x); ++entry) {
    const std::int32_t above = entry == span.commonAncestor ? entry : keptAs[span.parents[entry]];
    keptAs[entry] = childCounts[entry] == 1 ? above : entry;
    if (childCounts[entry] == 1) continue;
    skeleton.parents.push_back(positions[above]);
    positions[entry] = static_cast<std::int32_t>(skeleton.tips.size());
    skeleton.tips.push_back(childCounts[entry] == 0 ? tree.firstTip(span.nodes[entry]) : -1);
    skeleton.lengths.push_back(x[entry] - x[above]);
  }
  return skeleton;
}

}  // namespace phylodpp
