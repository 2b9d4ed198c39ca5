#include "wasm/bindings/convert.hpp"

#include "core/base/error.hpp"
#include "core/taxonomy/dump_reader.hpp"
#include "core/taxonomy/induced.hpp"
#include "core/taxonomy/packing.hpp"
#include "core/taxonomy/species_tree.hpp"

namespace phylodpp::bindings {
namespace {

void readPiece(DumpReader& reader, std::int32_t file, const Bytes& piece) {
  reader.read(static_cast<DumpFile>(file), textOf(piece));
}

void endFile(DumpReader& reader, std::int32_t file) { reader.endFile(static_cast<DumpFile>(file)); }

// A packed taxonomy. It crosses to and from JS in pieces, so that there is no second copy of it.
struct Packed {
  std::string text;

  explicit Packed(std::size_t room = 0) { text.reserve(room); }
  void append(const Bytes& piece) { text += textOf(piece); }
  Bytes piece(std::size_t start, std::size_t size) const {
    return bytesOf(std::string_view(text).substr(std::min(start, text.size()), size));
  }
  Taxonomy unpack() const { return unpackTaxonomy(text); }
};

Packed pack(const Taxonomy& taxonomy) {
  Packed packed;
  packed.text = packTaxonomy(taxonomy);
  return packed;
}

Bytes wholeNewick(const Taxonomy& taxonomy, bool cutAtSpecies, std::size_t mostTipsWithRanks) {
  const std::vector<TaxonomyTip> tips = leavesOf(taxonomy, cutAtSpecies);
  return bytesOf(inducedNewick(taxonomy, tips, tips.size() <= mostTipsWithRanks));
}

// Each has a value for every entry.
struct Entries {
  std::vector<std::string> labels;
  std::vector<std::string> ids;
  std::vector<std::string> names;
  std::vector<std::string> comments;
};

struct PlacedEntries {
  std::vector<std::uint8_t> newick;
  std::vector<std::string> how;
  std::vector<double> ids;
  // The taxon's name, or for an ambiguous entry those that it could mean.
  std::vector<std::string> taxa;
  std::vector<std::string> ranks;
};

PlacedEntries place(const Taxonomy& taxonomy, const Entries& given) {
  std::vector<SpeciesEntry> entries;
  entries.reserve(given.labels.size());
  for (std::size_t at = 0; at < given.labels.size(); ++at) {
    entries.push_back({given.ids[at], given.names[at]});
  }
  const std::vector<Placement> placements = placeEntries(taxonomy, entries);
  const std::string newick = speciesNewick(taxonomy, placements, given.labels, given.comments);
  PlacedEntries placed;
  placed.newick.assign(newick.begin(), newick.end());
  for (const auto& [how, taxon, choices] : placements) {
    const bool isPlaced = taxon != noTaxon;
    placed.how.emplace_back(placedNames[static_cast<std::size_t>(how)]);
    placed.ids.push_back(isPlaced ? taxonomy.ids[taxon] : 0);
    placed.ranks.emplace_back(isPlaced ? taxonomy.rank(taxon) : "");
    std::string& taxa = placed.taxa.emplace_back(isPlaced ? taxonomy.name(taxon) : "");
    for (const Taxon choice : choices) {
      taxa += concat(taxa.empty() ? "" : " or ", describeChoice(taxonomy, choice));
    }
  }
  return placed;
}

}  // namespace

EMSCRIPTEN_BINDINGS(taxonomy) {
  using namespace emscripten;
  value_object<Entries>("Entries")
      .field("labels", &Entries::labels)
      .field("ids", &Entries::ids)
      .field("names", &Entries::names)
      .field("comments", &Entries::comments);
  value_object<PlacedEntries>("PlacedEntries")
      .field("newick", &PlacedEntries::newick)
      .field("how", &PlacedEntries::how)
      .field("ids", &PlacedEntries::ids)
      .field("taxa", &PlacedEntries::taxa)
      .field("ranks", &PlacedEntries::ranks);
  class_<Taxonomy>("Taxonomy")
      .property("date", &Taxonomy::date)
      .function("count", &Taxonomy::count)
      .function("pack", &pack, return_value_policy::take_ownership())
      .function("newick", &wholeNewick)
      .function("place", &place);
  class_<DumpReader>("DumpReader")
      .constructor<>()
      .function("read", &readPiece)
      .function("endFile", &endFile)
      .function("finish", &DumpReader::finish, return_value_policy::take_ownership());
  class_<Packed>("Packed")
      .constructor<std::size_t>()
      .function("append", &Packed::append)
      .function("piece", &Packed::piece)
      .function("unpack", &Packed::unpack, return_value_policy::take_ownership());
}

}  // namespace phylodpp::bindings
