#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// How many draws treat one clade.
struct CladeTally {
  double meanPicks = 0;
  // At least nine in ten draws have from `low` to `high` picks there.
  std::int32_t low = 0;
  std::int32_t high = 0;
  // The share of draws with none.
  double missed = 0;
  // The mean number of edges between two picks of one draw, if any draw has two there.
  std::optional<double> edgesApart;
  // The picks, and the mean edges between them, draw by draw. NaN for fewer than two picks.
  std::vector<std::int32_t> picksByDraw;
  std::vector<double> edgesByDraw;
};

// `draws` holds k tips for each draw.
CladeTally tallyClade(const Tree& tree, NodeId clade, std::span<const TipIndex> draws,
                      std::int32_t k);

}  // namespace phylodpp
