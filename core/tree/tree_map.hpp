// The geometry of a picture of the whole tree, at the detail that a screen can show.
#pragma once

#include <span>
#include <vector>

#include "core/tree/place.hpp"

namespace phylodpp {

// Tip t fills the row from t to t + 1, and a clade sits in the middle of its tips' rows.
struct MapWindow {
  double top;
  double bottom;
  // How many lines the picture can tell apart between the two.
  std::int32_t lines;

  double rows() const { return bottom - top; }
};

// Paths from the root, in preorder. x is the distance from the root. y is 0 at the window's top
// and 1 at its bottom. Nodes that would not change the picture by a pixel are left out.
struct Branches {
  std::vector<NodeId> nodes;
  // The first node on the straight line that ends in each node: the clade that the line stands for.
  std::vector<NodeId> heads;
  std::vector<std::int32_t> parents;  // by position; -1 for the root
  std::vector<TipIndex> tips;         // -1 for a clade
  std::vector<double> x;
  std::vector<float> y;
  // The ends of the bar that joins a clade's children.
  std::vector<float> barTops;
  std::vector<float> barBottoms;
};

struct MapFrame {
  Branches branches;
  // The range of x that holds the clades in the window.
  double left = 0;
  double right = 0;
  // Named clades of a size worth labelling, none inside another.
  std::vector<Place> landmarks;
  // For tracks: the rows from `firstRow` on, in cells of `rowsPerCell`. Each cell's middle tip
  // stands for it, which gives every class its true share of a track, however rare it is.
  TipIndex firstRow = 0;
  TipIndex rowsPerCell = 1;
  std::vector<TipIndex> cellTips;
};

// Where tips outnumber lines, the tip farthest from the root stands for its neighbours, so the
// outline is true and the cost follows the window's lines and the tree's height, not its tips.
class TreeMap {
 public:
  explicit TreeMap(const Tree& tree);

  MapFrame frame(const MapWindow& window) const;
  // The paths to marked tips, in any order. If they outnumber the lines, one to a line.
  Branches pathsTo(std::span<const TipIndex> marked, const MapWindow& window) const;

 private:
  TipIndex farthest(int level, TipIndex bin) const;

  Tree tree_;
  std::vector<float> tipDistances_;
  // For each level from firstStoredLevel, the farthest tip in each bin of 2^level tips.
  std::vector<std::vector<TipIndex>> farthestTips_;
};

// The smallest tree that joins some tips, without runs of single children, in preorder.
struct Skeleton {
  std::vector<std::int32_t> parents;  // by position; -1 for the first
  std::vector<TipIndex> tips;         // -1 for a clade
  std::vector<double> lengths;
};

// `tips` is ascending and not empty.
Skeleton skeletonOf(const Tree& tree, std::span<const TipIndex> tips);

}  // namespace phylodpp
