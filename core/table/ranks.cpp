#include "core/table/ranks.hpp"

#include <algorithm>
#include <array>

#include "core/base/short_calls.hpp"
#include "core/base/text.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

// Each is known by its first letter.
constexpr std::array<std::string_view, 8> prefixedRanks = {
    "domain", "kingdom", "phylum", "class", "order", "family", "genus", "species"};
constexpr std::array<std::string_view, 11> titledRanks = {"domain",   "realm", "kingdom", "phylum",
                                                          "division", "class", "order",   "family",
                                                          "tribe",    "genus", "species"};
constexpr std::array<std::string_view, 5> grades = {"super", "", "sub", "infra", "parv"};

constexpr TipIndex probedTips = 200;

// The ranks' letters that occur, as bits.
using Letters = std::uint32_t;

Letters letterOf(std::string_view taxon) { return Letters{1} << (taxon[0] - 'a'); }

// The taxa in a lineage or a clade's label that have a prefix and a name.
template <typename Visit>
void forEachRankedTaxon(std::string_view text, const Visit& visit) {
  if (text.find("__") == std::string_view::npos) return;
  // A support value may stand in front.
  const std::size_t colon = text.substr(0, text.find("__")).rfind(':');
  if (colon != std::string_view::npos) text.remove_prefix(colon + 1);
  while (!text.empty()) {
    const std::string_view taxon = taxonName(takeTaxon(text));
    if (hasRankPrefix(taxon)) visit(taxon);
  }
}

Letters lettersIn(std::string_view text) {
  Letters letters = 0;
  forEachRankedTaxon(text, [&](std::string_view taxon) { letters |= letterOf(taxon); });
  return letters;
}

std::string_view nameAtRank(std::string_view text, char letter) {
  std::string_view name;
  forEachRankedTaxon(text, [&](std::string_view taxon) {
    if (taxon[0] == letter) name = taxon.substr(3);
  });
  return name;
}

std::vector<Column> rankColumns(Letters letters, const std::function<CellSource(char)>& load) {
  std::vector<Column> columns;
  for (const std::string_view rank : prefixedRanks) {
    if ((letters & letterOf(rank)) == 0) continue;
    columns.emplace_back(std::string(rank), [load, rank] { return load(rank[0]); });
  }
  return columns;
}

std::size_t endOfTaxon(std::string_view lineage) {
  for (std::size_t at = 0; at < lineage.size(); ++at) {
    if (lineage[at] == ';') return at;
    if (lineage[at] != '|' && lineage[at] != ',') continue;
    const std::string_view rest = lineage.substr(at + 1);
    if (hasRankPrefix(rest.substr(rest.starts_with(' ') ? 1 : 0))) return at;
  }
  return lineage.size();
}

}  // namespace

bool hasRankPrefix(std::string_view text) {
  return text.size() >= 3 && isLower(text[0]) && text[1] == '_' && text[2] == '_';
}

std::string_view takeTaxon(std::string_view& lineage) {
  const std::string_view taxon = lineage.substr(0, endOfTaxon(lineage));
  lineage.remove_prefix(std::min(taxon.size() + 1, lineage.size()));
  return taxon;
}

bool hasSeveralTaxa(std::string_view cell) { return endOfTaxon(cell) < cell.size(); }

std::string_view attachedNumber(std::string_view taxon) {
  if (taxon.size() < 3 || taxon.back() != ')') return {};
  const std::size_t open = taxon.find_last_not_of("0123456789.", taxon.size() - 2);
  if (open >= taxon.size() - 2 || taxon[open] != '(' || taxon.substr(0, open).ends_with(' '))
    return {};
  return taxon.substr(open + 1, taxon.size() - open - 2);
}

std::string_view taxonName(std::string_view taxon) {
  taxon = trimmed(taxon);
  // A larger number is a year, as in "Streptomyces sp. S10(2016)".
  const std::string_view number = attachedNumber(taxon);
  if (!number.empty() && readNumber(number).withPoint <= 100)
    taxon.remove_suffix(number.size() + 2);
  const bool isBarePrefix = taxon.size() == 3 && taxon.ends_with("__");
  return isBarePrefix || isMissingCell(taxon) ? std::string_view() : taxon;
}

int rankOfTitle(std::string_view title) {
  for (const std::string_view source : {"tax_", "ncbi_", "gtdb_"}) {
    if (equalInAnyCase(title.substr(0, source.size()), source)) title.remove_prefix(source.size());
  }
  title = title.substr(0, title.find_last_not_of("0123456789._") + 1);
  int order = 0;
  for (const std::string_view rank : titledRanks) {
    for (const std::string_view grade : grades) {
      for (const std::string_view ending : {"", "_name", " name"}) {
        if (equalInAnyCase(title, concat(grade, rank, ending))) return order;
      }
      ++order;
    }
  }
  return -1;
}

bool holdsLineages(const Column& column) {
  TipIndex filled = 0;
  TipIndex lineages = 0;
  for (TipIndex tip = 0; tip < column.tipCount() && filled < probedTips; ++tip) {
    const std::string_view cell = column.text(tip);
    if (isMissingCell(cell)) continue;
    ++filled;
    if (hasSeveralTaxa(cell) && lettersIn(cell) != 0) ++lineages;
  }
  return 2 * lineages > filled;
}

std::vector<Column> ranksOfLineages(const Column& lineages) {
  Letters letters = 0;
  forEachIn(0, lineages.classCount(),
            [&](std::int32_t at) { letters |= lettersIn(lineages.className(at)); });
  return rankColumns(letters, [lineages](char letter) {
    const auto text = [lineages, letter](std::int32_t at) {
      return nameAtRank(lineages.className(at), letter);
    };
    const std::span<const std::int32_t> classes = lineages.classes();
    return CellSource{lineages.classCount(), text, shared({classes.begin(), classes.end()}), {}};
  });
}

std::vector<Column> ranksOfClades(const Tree& tree) {
  Letters letters = 0;
  forEachIn(0, tree.nodeCount(), [&](NodeId node) {
    if (!tree.isTip(node)) letters |= lettersIn(tree.label(node));
  });
  return rankColumns(letters, [tree](char letter) {
    const auto text = [tree, letter](NodeId node) { return nameAtRank(tree.label(node), letter); };
    std::vector<NodeId> named(tree.nodeCount());
    std::vector<NodeId> ofTip(tree.tipCount());
    forEachIn(0, tree.nodeCount(), [&](NodeId node) {
      const NodeId above = node == rootNode ? noNode : named[tree.parent(node)];
      named[node] = text(node).empty() ? above : node;
      if (tree.isTip(node)) ofTip[tree.firstTip(node)] = named[node];
    });
    return CellSource{tree.nodeCount(), text, shared(std::move(ofTip)), {}};
  });
}

}  // namespace phylodpp
