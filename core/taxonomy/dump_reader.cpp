#include "core/taxonomy/dump_reader.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/base/error.hpp"
#include "core/base/lines.hpp"

namespace phylodpp {
namespace {

constexpr std::size_t longestLine = 60'000;

template <typename... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw InputError(Fault("bad-taxonomy"), parts...);
}

std::string_view nameOf(DumpFile file) { return dumpFileNames[static_cast<std::size_t>(file)]; }

// A name may hold a |, but no tab.
std::string_view takeField(std::string_view& line) {
  const std::string_view field = takeUntil(line, '\t');
  takeUntil(line, '\t');
  return withoutBlanks(field);
}

// Nothing for citations, specimens and names of which only a part belongs to the taxon.
std::optional<NameKind> kindOf(std::string_view nameClass) {
  if (nameClass == "scientific name") return NameKind::scientific;
  if (nameClass.ends_with("common name")) return NameKind::common;
  for (const std::string_view unused : {"authority", "type material", "in-part", "blast name"}) {
    if (nameClass == unused) return std::nullopt;
  }
  return NameKind::synonym;
}

}  // namespace

void DumpReader::read(DumpFile file, std::string_view piece) {
  while (!piece.empty()) {
    const std::size_t before = piece.size();
    const std::string_view line = takeUntil(piece, '\n');
    const bool isWhole = line.size() < before;
    if (unfinishedLine_.size() + line.size() > longestLine) {
      refuse("Line ", line_ + 1, " of ", nameOf(file), " is too long for a taxonomy.");
    }
    if (isWhole && unfinishedLine_.empty()) {
      readLine(file, line);
      continue;
    }
    unfinishedLine_ += line;
    if (!isWhole) return;
    readLine(file, unfinishedLine_);
    unfinishedLine_.clear();
  }
}

void DumpReader::endFile(DumpFile file) {
  read(file, "\n");
  line_ = 0;
}

TaxonId DumpReader::idIn(DumpFile file, std::string_view field) const {
  TaxonId id = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), id);
  if (error != std::errc() || end != field.data() + field.size()) {
    refuse("Line ", line_, " of ", nameOf(file), " has ", inQuotes(field),
           " where a taxon id belongs.");
  }
  return id;
}

std::uint8_t DumpReader::rankCalled(std::string_view name) {
  std::vector<std::string>& known = taxonomy_.rankNames;
  const std::size_t rank = std::ranges::find(known, name) - known.begin();
  if (rank > 255) refuse("nodes.dmp has more than 256 different ranks.");
  if (rank == known.size()) known.emplace_back(name);
  return rank;
}

// Until `finish`, a name's taxon is its id.
void DumpReader::addName(TaxonId id, std::string_view name, NameKind kind) {
  if (!name.empty()) taxonomy_.addName(static_cast<Taxon>(id), name, kind);
}

void DumpReader::readLine(DumpFile file, std::string_view line) {
  ++line_;
  if (withoutBlanks(line).empty()) return;
  const TaxonId id = idIn(file, takeField(line));
  const std::string_view second = takeField(line);
  if (file == DumpFile::merged) {
    merged_.emplace_back(id, idIn(file, second));
  } else if (file == DumpFile::nodes) {
    if (nodes_.size() == mostTaxa) refuse("The taxonomy is over the limit of ", mostTaxa, " taxa.");
    nodes_.push_back({id, idIn(file, second), rankCalled(takeField(line))});
  } else {
    const std::string_view uniqueName = takeField(line);
    const std::optional<NameKind> kind = kindOf(takeField(line));
    if (kind) addName(id, second, *kind);
    // "Morus <Aves>" lets users say which of two homonyms they mean.
    if (kind == NameKind::scientific) addName(id, uniqueName, NameKind::synonym);
  }
}

Taxonomy DumpReader::finish() {
  if (nodes_.empty()) refuse("The taxonomy has no taxa: nodes.dmp is missing or empty.");
  if (taxonomy_.names.empty()) refuse("The taxonomy has no names: names.dmp is missing or empty.");
  std::ranges::sort(nodes_, {}, &Node::id);
  taxonomy_.ids.reserve(nodes_.size());
  taxonomy_.parents.reserve(nodes_.size());
  for (const Node& node : nodes_) {
    if (!taxonomy_.ids.empty() && taxonomy_.ids.back() == node.id) {
      refuse("nodes.dmp has the taxon id ", std::to_string(node.id), " twice.");
    }
    taxonomy_.ids.push_back(node.id);
    taxonomy_.ranks.push_back(node.rank);
  }
  for (const Node& node : nodes_) {
    const Taxon parent = taxonomy_.withId(node.parent);
    if (parent == noTaxon && node.parent != 0) {
      refuse("nodes.dmp lacks the taxon ", std::to_string(node.parent), ", the parent of ",
             std::to_string(node.id), ". It may be cut short.");
    }
    taxonomy_.parents.push_back(node.parent == node.id ? noTaxon : parent);
  }
  nodes_.clear();

  std::deque<Taxonomy::Name>& names = taxonomy_.names;
  for (Taxonomy::Name& name : names) name.taxon = taxonomy_.withId(name.taxon);
  std::erase_if(names, [](const Taxonomy::Name& name) { return name.taxon == noTaxon; });
  std::ranges::sort(names, {}, [](const Taxonomy::Name& name) {
    return std::tuple(name.taxon, name.kind, name.start);
  });
  Taxon named = 0;
  for (const Taxonomy::Name& name : names) named += name.taxon == named ? 1 : 0;
  if (named < taxonomy_.count()) {
    refuse("names.dmp has no name for the taxon ", std::to_string(taxonomy_.ids[named]),
           ". It may be cut short.");
  }

  std::ranges::sort(merged_);
  for (const auto& [old, current] : merged_) {
    const Taxon taxon = taxonomy_.withId(current);
    if (taxon != noTaxon) taxonomy_.merged.emplace_back(old, taxon);
  }
  taxonomy_.checkParents();
  return std::move(taxonomy_);
}

}  // namespace phylodpp
