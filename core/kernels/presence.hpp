// What the cells of a gene table mean. Tables hold counts, marks such as TRUE, or the genes' own
// identifiers, and those that write only presences leave an absence blank.
#pragma once

#include "core/table/table.hpp"

namespace phylodpp {

// Which of a table's columns are tips and which of its rows genes, or the other way round.
struct GeneLayout {
  bool tipsAreColumns = true;
  std::vector<std::int32_t> tips;
  std::vector<std::int32_t> genes;
};

struct Presences {
  // For each tip and gene, as in Profiles: 0 for absent, 1 for present, 2 for unknown.
  std::vector<std::uint8_t> states;
  // The supposed genes that hold only text, such as a lineage. Their states mean nothing.
  std::vector<std::int32_t> descriptions;
  std::vector<std::string> notices;
};

// Throws "not-a-count" for a cell that could mean either state.
Presences readPresences(const Table& table, const GeneLayout& layout);

}  // namespace phylodpp
