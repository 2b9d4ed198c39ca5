#include "core/taxonomy/placing.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "core/base/lines.hpp"
#include "core/base/short_calls.hpp"
#include "core/base/text.hpp"

namespace phylodpp {
namespace {

// Puts `name` into `key` so that spellings agree: small letters, single spaces for underscores,
// no quotation marks or square brackets, and neither GTDB's "s__" nor "Candidatus".
void spell(std::string_view name, std::string& key) {
  name = withoutBlanks(name);
  if (name.size() > 3 && name.substr(1, 2) == "__") name.remove_prefix(3);
  key.resize(name.size());
  char* const start = key.data();
  char* end = start;
  for (char byte : name) {
    if (byte >= 'A' && byte <= 'Z') byte += 'a' - 'A';
    if (byte == '_' || isBlank(byte)) byte = ' ';
    const bool isSpare = byte == ' ' && (end == start || end[-1] == ' ');
    if (!isSpare && byte != '\'' && byte != '"' && byte != '[' && byte != ']') *end++ = byte;
  }
  key.resize(end - start - (end != start && end[-1] == ' ' ? 1 : 0));
  if (constexpr std::string_view title = "candidatus "; key.starts_with(title)) {
    key.erase(0, title.size());
  }
}

// Without its last word, and without the punctuation that may part it from the word before.
std::string_view shortened(std::string_view key) {
  const std::size_t space = key.rfind(' ');
  if (space == std::string_view::npos) return {};
  key = key.substr(0, space);
  while (key.ends_with(',') || key.ends_with(';')) key.remove_suffix(1);
  return key;
}

Placement placeById(const Taxonomy& taxonomy, std::string_view ids) {
  while (!ids.empty()) {
    const std::string_view text = withoutBlanks(takeUntil(ids, ';'));
    TaxonId id = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
    if (error != std::errc() || end != text.data() + text.size()) continue;
    if (const Taxon taxon = taxonomy.withId(id); taxon != noTaxon) return {Placed::id, taxon, {}};
    if (const Taxon taxon = taxonomy.withMergedId(id); taxon != noTaxon) {
      return {Placed::mergedId, taxon, {}};
    }
  }
  return {};
}

// The taxonomy's names that are spelled like some key or its first words. One pass over them all
// takes less time and memory than an index of them would.
class NameFinder {
 public:
  NameFinder(const Taxonomy& taxonomy, std::span<const std::string> keys) : taxonomy_(taxonomy) {
    for (const std::string& key : keys) {
      for (std::string_view start = key; !start.empty(); start = shortened(start)) found_[start];
    }
    if (found_.empty()) return;
    std::string key;
    forEachIn(0, std::ssize(taxonomy.names), [&](std::int32_t at) {
      spell(taxonomy.text(taxonomy.names[at]), key);
      const auto wanted = found_.find(key);
      if (wanted != found_.end()) wanted->second.push_back(taxonomy.names[at]);
    });
  }

  Placement place(std::string_view key) const {
    if (key.empty()) return {};
    for (const auto& [kind, how] : {std::pair(NameKind::scientific, Placed::name),
                                    std::pair(NameKind::synonym, Placed::synonym),
                                    std::pair(NameKind::common, Placed::commonName)}) {
      const std::vector<Taxon> taxa = called(key, kind, [](Taxon) { return true; });
      if (!taxa.empty()) return chooseAmong(taxa, how);
    }
    for (std::string_view start = shortened(key); !start.empty(); start = shortened(start)) {
      // "Bacillus sp." is a taxon, but what is called so need not belong to it.
      if (start.ends_with(" sp.") || start.ends_with(" sp")) continue;
      const bool isOneWord = start.find(' ') == std::string_view::npos;
      const auto fits = [&](Taxon taxon) {
        if (isOneWord) return taxonomy_.rank(taxon) == "genus";
        return taxonomy_.atRank(taxon, "species") != noTaxon;
      };
      for (const NameKind kind : {NameKind::scientific, NameKind::synonym}) {
        const std::vector<Taxon> taxa = called(start, kind, fits);
        if (!taxa.empty()) return chooseAmong(taxa, isOneWord ? Placed::genus : Placed::species);
      }
    }
    return {};
  }

 private:
  template <typename Fits>
  std::vector<Taxon> called(std::string_view key, NameKind kind, const Fits& fits) const {
    std::vector<Taxon> taxa;
    for (const Taxonomy::Name& name : found_.at(key)) {
      const bool isNew = taxa.empty() || taxa.back() != name.taxon;
      if (name.kind == kind && isNew && fits(name.taxon)) taxa.push_back(name.taxon);
    }
    return taxa;
  }

  // A genus and its subgenus of the same name leave no doubt that the entry is in the genus.
  Placement chooseAmong(const std::vector<Taxon>& taxa, Placed how) const {
    std::vector<Taxon> widest;
    for (const Taxon taxon : taxa) {
      const auto holdsIt = [&](Taxon other) {
        return other != taxon && taxonomy_.contains(other, taxon);
      };
      if (std::ranges::none_of(taxa, holdsIt)) widest.push_back(taxon);
    }
    if (widest.size() == 1) return {how, widest[0], {}};
    return {Placed::ambiguous, noTaxon, std::move(widest)};
  }

  const Taxonomy& taxonomy_;
  std::unordered_map<std::string_view, std::vector<Taxonomy::Name>> found_;
};

}  // namespace

std::vector<Placement> placeEntries(const Taxonomy& taxonomy,
                                    std::span<const SpeciesEntry> entries) {
  std::vector<Placement> placements;
  placements.reserve(entries.size());
  std::vector<std::string> keys(entries.size());
  for (std::size_t at = 0; at < entries.size(); ++at) {
    placements.push_back(placeById(taxonomy, entries[at].ids));
    if (placements[at].taxon == noTaxon) spell(entries[at].name, keys[at]);
  }
  const NameFinder finder(taxonomy, keys);
  for (std::size_t at = 0; at < entries.size(); ++at) {
    if (placements[at].taxon == noTaxon) placements[at] = finder.place(keys[at]);
  }
  return placements;
}

std::string describeChoice(const Taxonomy& taxonomy, Taxon taxon) {
  std::string text = concat(taxonomy.name(taxon), " (", std::to_string(taxonomy.ids[taxon]));
  const Taxon parent = taxonomy.parents[taxon];
  if (parent != noTaxon) {
    const Taxon phylum = taxonomy.atRank(parent, "phylum");
    text += concat(", in ", taxonomy.name(phylum == noTaxon ? parent : phylum));
  }
  return text + ')';
}

}  // namespace phylodpp
