#pragma once

#include <optional>

#include "core/selection/medoids.hpp"

namespace phylodpp {

struct PricedMedoids : Medoids {
  // A price per pick at which about k picks are best. 0 where the search needed none.
  double price = 0;
};

// medoids(), if the tables for these candidates fit in memory.
std::optional<PricedMedoids> searchMedoids(const Tree& tree, const Candidates& candidates,
                                           const TipCost& cost, TipIndex k,
                                           const Progress& progress);

}  // namespace phylodpp
