// The groups that limits apply to: the values of some columns, or clades.
#pragma once

#include "core/requests/conditions.hpp"
#include "core/table/tip_table.hpp"

namespace phylodpp {

// Tips that do not take part are in no group. Tips that lack a value in any of the columns form
// one.
GroupRules groupRulesFor(const TreeFile& file, const TipTable& table, const Settings& settings,
                         const std::vector<bool>& takesPart, std::vector<std::string>& notices);

}  // namespace phylodpp
