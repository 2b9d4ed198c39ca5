// Finding the taxon that each of the user's entries means.
#pragma once

#include <array>
#include <span>

#include "core/taxonomy/taxonomy.hpp"

namespace phylodpp {

// Either part may be empty.
struct SpeciesEntry {
  // Of several that are joined by ";", as BLAST gives them, the first known one counts.
  std::string ids;
  std::string name;
};

// In the order in which they are tried. The last two are not placed.
enum class Placed { id, mergedId, name, synonym, commonName, species, genus, ambiguous, unknown };

inline constexpr std::array<std::string_view, 9> placedNames{"id",      "merged id",   "name",
                                                             "synonym", "common name", "species",
                                                             "genus",   "ambiguous",   "unknown"};

struct Placement {
  Placed how = Placed::unknown;
  Taxon taxon = noTaxon;
  // Where it is ambiguous, the taxa that it could mean.
  std::vector<Taxon> choices;
};

std::vector<Placement> placeEntries(const Taxonomy& taxonomy,
                                    std::span<const SpeciesEntry> entries);

// A taxon by name and id, with as much of its lineage as tells it from its homonyms.
std::string describeChoice(const Taxonomy& taxonomy, Taxon taxon);

}  // namespace phylodpp
