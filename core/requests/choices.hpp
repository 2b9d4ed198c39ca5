// From the ways that users name tips to the tips themselves.
#pragma once

#include "core/requests/conditions.hpp"
#include "core/table/tip_table.hpp"

namespace phylodpp {

// How pointedly a choice names a tip. Where keeping and excluding meet, this settles which holds.
enum class Named : std::uint8_t { no, inGroup, byPattern, byName };

struct Chosen {
  std::vector<Named> tips;
  // For each part of the choice that matches a tip, words that need only the tree to be understood.
  std::vector<std::string> parts;
  // For each part that matches nothing, the end of a sentence.
  std::vector<std::string> misses;
  std::vector<std::string> notices;

  bool holds(TipIndex tip) const { return !tips.empty() && tips[tip] != Named::no; }
};

// Without a choice, no tip is chosen.
Chosen choose(const TreeFile& file, const TipTable& table, const std::optional<TipChoice>& choice);

NodeId nodeOf(const TreeFile& file, const CladeName& clade);

// Its label where that tells it from all others, or else two of its tips.
std::string describeClade(const TreeFile& file, NodeId node);

}  // namespace phylodpp
