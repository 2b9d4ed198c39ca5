// After the signature come columns of like values. Numbers take seven bits a byte. A name gives
// only what follows the start that it shares with the name before it.
#include "core/taxonomy/packing.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/lines.hpp"
#include "core/base/short_calls.hpp"

namespace phylodpp {
namespace {

constexpr std::string_view signature = "phylodpp taxonomy 1\n";
constexpr std::size_t kinds = 3;

void putNumber(std::string& packed, std::uint64_t number) {
  for (; number >= 128; number >>= 7) packed += static_cast<char>(number | 128);
  packed += static_cast<char>(number);
}

void putText(std::string& packed, std::string_view text) { packed.append(text) += '\n'; }

void require(bool holds) {
  if (!holds) throw InputError(Fault("bad-taxonomy"), "The packed taxonomy is damaged.");
}

std::uint64_t takeNumber(std::string_view& packed, std::uint64_t below) {
  std::uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    require(!packed.empty() && shift < 64);
    const auto byte = static_cast<unsigned char>(packed[0]);
    packed.remove_prefix(1);
    number |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) break;
  }
  require(number < below);
  return number;
}

void putNames(std::string& packed, const Taxonomy& taxonomy) {
  const auto forEachName = [&](const auto& visit) {
    std::string_view last;
    for (const Taxonomy::Name& name : taxonomy.names) {
      const std::string_view text = taxonomy.text(name);
      const std::size_t shared = std::ranges::mismatch(text, last).in1 - text.begin();
      visit(name, shared, text.substr(shared));
      last = text;
    }
  };
  std::string marks;
  std::size_t letters = 0;
  std::size_t endingBytes = 0;
  Taxon lastTaxon = noTaxon;
  forEachName([&](const Taxonomy::Name& name, std::size_t shared, std::string_view ending) {
    marks += static_cast<char>((name.taxon - lastTaxon) * kinds + static_cast<int>(name.kind));
    putNumber(marks, shared);
    letters += name.size;
    endingBytes += ending.size() + 1;
    lastTaxon = name.taxon;
  });
  putNumber(packed, taxonomy.names.size());
  putNumber(packed, letters);
  putNumber(packed, marks.size());
  packed.reserve(packed.size() + marks.size() + endingBytes);
  packed += marks;
  forEachName([&](const auto&, std::size_t, std::string_view ending) { putText(packed, ending); });
}

void takeNames(std::string_view packed, Taxonomy& taxonomy) {
  const auto count = static_cast<std::int32_t>(takeNumber(packed, packed.size()));
  std::size_t lettersLeft = takeNumber(packed, std::uint64_t{1} << 30);
  const std::size_t markBytes = takeNumber(packed, packed.size());
  std::string_view marks = packed.substr(0, markBytes);
  std::string_view endings = packed.substr(marks.size());
  Taxon taxon = noTaxon;
  std::string text;
  forEachIn(0, count, [&](std::int32_t /*name*/) {
    const std::size_t mark = takeNumber(marks, 2 * kinds);
    taxon += static_cast<Taxon>(mark / kinds);
    text.resize(takeNumber(marks, text.size() + 1));
    text += takeUntil(endings, '\n');
    require(taxon >= 0 && text.size() < Taxonomy::blockSize && text.size() <= lettersLeft);
    lettersLeft -= text.size();
    taxonomy.addName(taxon, text, static_cast<NameKind>(mark % kinds));
  });
  require(taxon == taxonomy.count() - 1 && lettersLeft == 0);
}

}  // namespace

std::string packTaxonomy(const Taxonomy& taxonomy) {
  std::string packed(signature);
  putText(packed, taxonomy.date);
  putNumber(packed, taxonomy.rankNames.size());
  for (const std::string& rank : taxonomy.rankNames) putText(packed, rank);
  putNumber(packed, taxonomy.ids.size());
  for (TaxonId last = 0; const TaxonId id : taxonomy.ids) {
    putNumber(packed, id - last);
    last = id;
  }
  // Taxa that were added together mostly share a parent, which is written as 0.
  for (Taxon last = noTaxon; const Taxon parent : taxonomy.parents) {
    putNumber(packed, parent == last ? 0 : parent + 2);
    last = parent;
  }
  packed.append(taxonomy.ranks.begin(), taxonomy.ranks.end());
  putNumber(packed, taxonomy.merged.size());
  for (TaxonId last = 0; const auto& [old, taxon] : taxonomy.merged) {
    putNumber(packed, old - last);
    putNumber(packed, taxon);
    last = old;
  }
  putNames(packed, taxonomy);
  return packed;
}

Taxonomy unpackTaxonomy(std::string_view packed) {
  if (!packed.starts_with(signature)) {
    throw InputError(Fault("bad-taxonomy"),
                     "Another version of phylodpp packed this taxonomy. Pack the dump again.");
  }
  packed.remove_prefix(signature.size());
  constexpr std::uint64_t anyId = std::uint64_t{1} << 32;
  Taxonomy taxonomy;
  taxonomy.date = takeUntil(packed, '\n');
  taxonomy.rankNames.resize(takeNumber(packed, 257));
  for (std::string& rank : taxonomy.rankNames) rank = takeUntil(packed, '\n');
  const auto count = static_cast<Taxon>(takeNumber(packed, mostTaxa + 1));
  taxonomy.ids.resize(count);
  taxonomy.parents.resize(count);
  TaxonId id = 0;
  forEachIn(0, count, [&](Taxon taxon) { taxonomy.ids[taxon] = id += takeNumber(packed, anyId); });
  Taxon parent = noTaxon;
  forEachIn(0, count, [&](Taxon taxon) {
    const auto mark = static_cast<Taxon>(takeNumber(packed, count + 2));
    taxonomy.parents[taxon] = parent = mark == 0 ? parent : mark - 2;
  });
  require(count > 0 && std::ssize(packed) > count);
  taxonomy.ranks.assign(packed.begin(), packed.begin() + count);
  require(std::ranges::max(taxonomy.ranks) < taxonomy.rankNames.size());
  packed.remove_prefix(count);
  taxonomy.merged.resize(takeNumber(packed, packed.size()));
  for (id = 0; auto& [old, taxon] : taxonomy.merged) {
    old = id += takeNumber(packed, anyId);
    taxon = static_cast<Taxon>(takeNumber(packed, count));
  }
  takeNames(packed, taxonomy);
  taxonomy.checkParents();
  return taxonomy;
}

}  // namespace phylodpp
