// Columns that no file holds: the fields of names, calendar periods and distinctiveness.
#pragma once

#include "core/runs/settings.hpp"
#include "core/table/tip_table.hpp"

namespace phylodpp {

struct Columns {
  TipTable table;
  // The columns of files that the settings depend on.
  std::vector<std::string> sources;
  std::vector<std::string> notices;
};

// `table` with the fields of the names, and with each computed column that the settings or `also`
// name: year, month, week, fairProportion, EDGE or EDGE2. A file's column of that name comes first.
Columns columnsFor(const TipTable& table, const Settings& settings,
                   const std::vector<std::string>& also = {});

// The one that the settings name, or else the only one that can be meant.
const Column& dateColumnOf(const TipTable& table, const Settings& settings);

struct Distinctiveness {
  // By tip. The last two are empty without risks.
  std::vector<double> fairProportion;
  std::vector<double> edge;
  std::vector<double> edge2;
};

// Among the tips that take part, or all if that is empty. Extinct tips never take part.
Distinctiveness distinctivenessOf(const TipTable& table, const Settings& settings,
                                  std::vector<bool> takesPart = {});

}  // namespace phylodpp
