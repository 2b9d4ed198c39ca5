// Matching the names of one list, table or FASTA file to the tips.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/tree/name_index.hpp"

namespace phylodpp {

// As NameIndex::find does. Where that leaves most of the names and most of the tips unmatched, one
// side may have a prefix such as RS_, or be name|accession|date where the other has one field.
NameMatches matchEachName(const NameIndex& index, std::span<const std::string_view> names);

// How many different tips the names stand for. Namesakes count once.
std::int32_t distinctTips(const NameMatches& matches);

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
