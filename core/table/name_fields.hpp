#pragma once

#include "core/table/column.hpp"

namespace phylodpp {

// Columns from the parts of the tips' names. `fields` is written like a name, with titles for its
// parts: "strain|accession|date", or "type/*/number/year|accession|date", where * stands for any
// number of parts and an empty title for one. Names that do not fit get a notice. Throws
// "bad-name-fields" where none does.
std::vector<Column> nameFieldColumns(const Tree& tree, std::string_view fields,
                                     std::vector<std::string>& notices);

}  // namespace phylodpp
