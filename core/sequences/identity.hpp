// Identity as measured on the sequences themselves, which the guide tree only estimates.
#pragma once

#include "core/sequences/sequence_file.hpp"

namespace phylodpp {

// Aligning two sequences takes time in proportion to the product of their lengths.
inline constexpr std::size_t longestToAlign = 250'000;

// The share of the shorter sequence's known letters that the other matches, as in cd-hit. Without
// an alignment, the shorter is fitted into the longer, and each edit counts as a letter unmatched.
double identityOf(const Sequences& sequences, RecordIndex one, RecordIndex other);

struct Identities {
  // For each tip, its pick and its identity to it.
  std::vector<TipIndex> picks;
  std::vector<double> identities;
};

// A tip's pick is the most identical of those few that seem nearest. Where that falls short of
// `wanted`, all picks are tried.
Identities identitiesToPicks(const SequenceFile& file, std::span<const TipIndex> picks,
                             double wanted = 0);

struct CoverRoles {
  std::vector<TipIndex> kept;
  std::vector<TipIndex> eligible;
  std::vector<TipIndex> counted;
};

// Few picks, ascending and with the kept tips among them, such that every counted tip has at least
// this identity to one. They are not proven to be the fewest.
std::vector<TipIndex> coverByIdentity(const SequenceFile& file, const CoverRoles& roles,
                                      double identity, const Progress& progress = ignoreProgress);

}  // namespace phylodpp
