#include "core/table/taxonomy_builder.hpp"

#include <algorithm>
#include <utility>

#include "core/base/short_calls.hpp"
#include "core/base/text.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

// "rubra" after "Vela".
bool isEpithet(std::string_view name, std::string_view genus) {
  const auto isOfEpithet = [](char byte) { return isLower(byte) || byte == '-'; };
  return !name.empty() && std::ranges::all_of(name, isOfEpithet) && genus.size() > 1 &&
         lowerCase(genus[0]) != genus[0] && std::ranges::all_of(genus.substr(1), isLower);
}

}  // namespace

std::int32_t TaxonomyBuilder::add(std::int32_t parent, std::string_view name, std::int32_t row) {
  nodes_.push_back({name, parent, row});
  return static_cast<std::int32_t>(nodes_.size()) - 1;
}

std::int32_t TaxonomyBuilder::cladeOf(std::span<const std::string_view> lineage) {
  std::int32_t node = 0;
  for (const std::string_view taxon : lineage) {
    const std::int32_t clade = clades_.add(taxon, node);
    if (clade == std::ssize(nodeOfClade_)) nodeOfClade_.push_back(add(node, taxon, none));
    node = nodeOfClade_[clade];
  }
  return node;
}

void TaxonomyBuilder::addLineage(std::span<const std::string_view> lineage) {
  endsInTips_ = true;
  if (lineage.empty()) {
    addTip(0, "");
  } else {
    addTip(cladeOf(lineage.first(lineage.size() - 1)), lineage.back());
  }
}

void TaxonomyBuilder::appendName(std::string& newick, const Node& node) const {
  newick += '\'';
  if (endsInTips_ && node.row != none && isEpithet(node.name, nodes_[node.parent].name)) {
    (newick += nodes_[node.parent].name) += ' ';
  }
  for (const char byte : node.name) {
    newick += byte == '\n' ? ' ' : byte;
    if (byte == '\'') newick += byte;
  }
  newick += '\'';
}

Taxonomy TaxonomyBuilder::finish() && {
  // Each kind of odd row: how many there are, and the name of the first.
  std::pair<std::int32_t, std::string_view> higher;
  std::pair<std::int32_t, std::string_view> loose;
  forEachBackIn(1, static_cast<std::int32_t>(nodes_.size()), [&](std::int32_t at) {
    Node& node = nodes_[at];
    if (node.row != none && endsInTips_ && clades_.find(node.name, node.parent) >= 0) {
      higher = {higher.first + 1, node.name};
      return;
    }
    if (node.row != none && node.parent == 0) loose = {loose.first + 1, node.name};
    node.nextSibling = std::exchange(nodes_[node.parent].firstChild, at);
  });

  Taxonomy taxonomy;
  taxonomy.higherRows = higher.first;
  if (higher.first > 0) {
    taxonomy.notices.push_back(concat(counted(higher.first, "row is a clade", "rows are clades"),
                                      " of other rows, such as ", inQuotes(higher.second),
                                      ", and so no tip."));
  }
  if (loose.first > 0) {
    taxonomy.notices.push_back(concat(counted(loose.first, "row has", "rows have"),
                                      " no lineage, such as ", inQuotes(loose.second),
                                      ", and so a tip at the root."));
  }

  // One clade that holds everything is the root.
  const Node& first = nodes_[nodes_[0].firstChild];
  const std::int32_t root =
      first.nextSibling == none && first.row == none ? nodes_[0].firstChild : 0;
  std::string& newick = taxonomy.newick;
  std::int32_t at = root;
  forEachIn(0, rows_ - higher.first, [&](std::int32_t /*tip*/) {
    for (; nodes_[at].row == none; at = nodes_[at].firstChild) newick += '(';
    taxonomy.rowOfTip.push_back(nodes_[at].row);
    appendName(newick, nodes_[at]);
    while (at != root && nodes_[at].nextSibling == none) {
      at = nodes_[at].parent;
      appendName(newick += ')', nodes_[at]);
    }
    newick += at == root ? ';' : ',';
    at = nodes_[at].nextSibling;
  });
  return taxonomy;
}

}  // namespace phylodpp
