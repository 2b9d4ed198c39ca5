// The part of a taxonomy that joins some entries, as Newick.
#pragma once

#include <span>

#include "core/taxonomy/taxonomy.hpp"

namespace phylodpp {

// Its texts are views, since a whole taxonomy has millions of tips.
struct TaxonomyTip {
  std::string_view label;
  Taxon taxon;
  // Whether it is the taxon itself, and not some unnamed part of it.
  bool isTaxon = true;
  // Its annotations as a [&...] comment, or empty.
  std::string_view comment;
};

// A tip hangs from its taxon, or stands for it where it is that taxon and has it to itself. The
// root is the tips' last common ancestor, and siblings are in order of name. With `withRanks`, the
// tips are also annotated with their main ranks, from domain to species.
std::string inducedNewick(const Taxonomy& taxonomy, std::span<const TaxonomyTip> tips,
                          bool withRanks = true);

// The taxa without children. With `cutAtSpecies`, a species stands for whatever is below it.
std::vector<TaxonomyTip> leavesOf(const Taxonomy& taxonomy, bool cutAtSpecies);

}  // namespace phylodpp
