#include "core/taxonomy/taxonomy.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace phylodpp {

Taxon Taxonomy::withId(TaxonId id) const {
  const auto found = std::ranges::lower_bound(ids, id);
  return found != ids.end() && *found == id ? static_cast<Taxon>(found - ids.begin()) : noTaxon;
}

Taxon Taxonomy::withMergedId(TaxonId id) const {
  const auto found = std::ranges::lower_bound(merged, std::pair(id, noTaxon));
  return found != merged.end() && found->first == id ? found->second : noTaxon;
}

std::string_view Taxonomy::name(Taxon taxon) const {
  const auto found = std::ranges::lower_bound(names, taxon, {}, &Name::taxon);
  return found != names.end() && found->taxon == taxon ? text(*found) : std::string_view();
}

bool Taxonomy::contains(Taxon clade, Taxon taxon) const {
  while (taxon != noTaxon && taxon != clade) taxon = parents[taxon];
  return taxon == clade;
}

Taxon Taxonomy::atRank(Taxon taxon, std::string_view wanted) const {
  while (taxon != noTaxon && rank(taxon) != wanted) taxon = parents[taxon];
  return taxon;
}

void Taxonomy::addName(Taxon taxon, std::string_view text, NameKind kind) {
  if (blocks.empty() || blocks.back().size() + text.size() >= blockSize)
    blocks.emplace_back().reserve(blockSize);
  const std::size_t start = (blocks.size() - 1) * blockSize + blocks.back().size();
  names.push_back(
      {taxon, static_cast<std::uint32_t>(start), static_cast<std::uint16_t>(text.size()), kind});
  blocks.back() += text;
}

void Taxonomy::checkParents() const {
  std::vector<Taxon> reachedFrom(count(), noTaxon);
  for (Taxon start = 0; start < count(); ++start) {
    Taxon taxon = start;
    for (; taxon != noTaxon && reachedFrom[taxon] == noTaxon; taxon = parents[taxon]) {
      reachedFrom[taxon] = start;
    }
    if (taxon != noTaxon && reachedFrom[taxon] == start) {
      throw InputError(Fault("bad-taxonomy"), "The taxon ", inQuotes(name(taxon)),
                       " is its own ancestor: its parents lead in a circle.");
    }
  }
}

}  // namespace phylodpp
