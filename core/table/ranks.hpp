// Taxonomic ranks as columns, from lineages and from clade labels in GTDB's style.
#pragma once

#include "core/table/column.hpp"

namespace phylodpp {

// "p__Bacillota", or just "p__".
bool hasRankPrefix(std::string_view text);

// Takes the first taxon off a lineage. Taxa are divided by ; or, before a rank prefix, by | or ,.
std::string_view takeTaxon(std::string_view& lineage);
bool hasSeveralTaxa(std::string_view cell);
// The 97 of "Bacillota(97)". Empty if there is none.
std::string_view attachedNumber(std::string_view taxon);
// Without spaces around it and a classifier's confidence after it. Empty where it names nothing.
std::string_view taxonName(std::string_view taxon);

// Orders column titles such as "Phylum" and "tax_subclass" from the root down. -1 for other titles.
int rankOfTitle(std::string_view title);

// Whether most of the filled cells are lineages with rank prefixes.
bool holdsLineages(const Column& column);

// A column for each rank that occurs, from the root down. The values have no prefix.
std::vector<Column> ranksOfLineages(const Column& lineages);
// From labels such as "97:f__Velaceae; g__Vela". The innermost clade of a rank counts.
std::vector<Column> ranksOfClades(const Tree& tree);

}  // namespace phylodpp
