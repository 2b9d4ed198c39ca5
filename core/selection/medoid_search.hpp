#pragma once

#include <optional>

#include "core/selection/medoids.hpp"

namespace phylodpp {

// medoids(), if the tables for these candidates fit in memory.
std::optional<Medoids> searchMedoids(const Tree& tree, const Candidates& candidates,
                                     const TipCost& cost, TipIndex k, const Progress& progress);

}  // namespace phylodpp
