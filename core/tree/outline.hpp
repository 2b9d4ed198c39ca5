// A tree of any size reduced to rows that can all be labelled.
#pragma once

#include <span>
#include <vector>

#include "core/tree/place.hpp"

namespace phylodpp {

// Viewers recurse, so the rows, and with them the depth, stop growing here.
inline constexpr std::int32_t mostOutlineRows = 600;

struct OutlineRequest {
  // The part of the tree to show. A small part is widened to the largest clade that fits.
  Place focus;
  // The rows to spend on the paths to the marked tips.
  std::int32_t rows = 100;
  // The user's own choices. Opening a place opens those around it too.
  std::vector<Place> opened;
  std::vector<Place> folded;
};

struct OutlineNode {
  // A run of single children is one node, the last, under the nearest name in the run.
  Place place;
  std::int32_t parent = -1;  // by position
  double length = 0;
  std::int32_t siblings = 1;  // how many clades the place holds
  std::int32_t marked = 0;
  bool folded = false;
};

// In preorder. The nodes without children, tips or folded, hold each tip of the first node once.
// `marked` is ascending.
std::vector<OutlineNode> outlineOf(const Tree& tree, std::span<const TipIndex> marked,
                                   const OutlineRequest& request);

}  // namespace phylodpp
