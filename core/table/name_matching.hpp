// Matching the names of one list, table or FASTA file to the tips.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/tree/name_index.hpp"

namespace phylodpp {

struct NameMatches {
  // The tips of name i run from starts[i] to starts[i + 1] in `tips`.
  std::vector<std::int32_t> starts;
  std::vector<TipIndex> tips;
  // Say so where names were matched by a part, or without a prefix.
  std::vector<std::string> notices;

  std::span<const TipIndex> of(std::size_t name) const {
    return std::span(tips).subspan(starts[name], starts[name + 1] - starts[name]);
  }
};

// As NameIndex::find does. Where that finds none of the names, they may differ from the tips' by a
// prefix such as RS_, or be one field of name|accession|date.
NameMatches matchEachName(const NameIndex& index, std::span<const std::string_view> names);

struct MatchedNames {
  // Ascending, without repeats.
  std::vector<TipIndex> tips;
  // Without repeats.
  std::vector<std::string> unmatched;
  std::vector<std::string> notices;
};

MatchedNames matchNames(const NameIndex& index, std::span<const std::string> names);

// For messages: `"Albo" (did you mean "Alba"?), "Nobody" and 3 others`.
std::string describeUnmatched(const Tree& tree, std::span<const std::string> unmatched);

}  // namespace phylodpp
