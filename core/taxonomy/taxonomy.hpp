// A taxonomy with NCBI's parts: ids, ranks, names of several kinds, and ids that were merged.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace phylodpp {

using TaxonId = std::uint32_t;
// A taxon's place in its taxonomy, where they stand in order of id.
using Taxon = std::int32_t;

inline constexpr Taxon noTaxon = -1;
inline constexpr Taxon mostTaxa = 10'000'000;

// From the most binding to the least.
enum class NameKind : std::uint8_t { scientific, synonym, common };

struct Taxonomy {
  static constexpr std::size_t blockSize = 1 << 16;

  struct Name {
    Taxon taxon;
    std::uint32_t start;
    std::uint16_t size;
    NameKind kind;
  };

  // As YYYY-MM-DD or a part of that; empty if unknown.
  std::string date;
  std::vector<TaxonId> ids;
  // noTaxon for a root. There are no cycles.
  std::vector<Taxon> parents;
  std::vector<std::uint8_t> ranks;
  std::vector<std::string> rankNames;
  // In order of taxon, and then of kind.
  std::deque<Name> names;
  // The names' text. Millions of them in one growing string would take twice the memory.
  std::vector<std::string> blocks;
  // An old id and the taxon that it went into, in order of old id.
  std::vector<std::pair<TaxonId, Taxon>> merged;

  Taxon count() const { return static_cast<Taxon>(ids.size()); }
  Taxon withId(TaxonId id) const;
  Taxon withMergedId(TaxonId id) const;
  std::string_view text(const Name& name) const {
    return {&blocks[name.start / blockSize][name.start % blockSize], name.size};
  }
  // The scientific name; empty if the taxon has none.
  std::string_view name(Taxon taxon) const;
  std::string_view rank(Taxon taxon) const { return rankNames[ranks[taxon]]; }
  bool contains(Taxon clade, Taxon taxon) const;
  // The taxon itself or its nearest ancestor that has this rank, or noTaxon.
  Taxon atRank(Taxon taxon, std::string_view wanted) const;

  // `text` must be shorter than a block.
  void addName(Taxon taxon, std::string_view text, NameKind kind);
  // Refuses parents that lead in a circle.
  void checkParents() const;
};

}  // namespace phylodpp
