// From names and columns to tips and numbers.
#pragma once

#include "core/requests/facts.hpp"
#include "core/runs/request.hpp"
#include "core/table/tip_table.hpp"

namespace phylodpp {

// What the settings make of a tip.
enum class Standing : std::uint8_t { free, kept, focal, context, excluded, filtered };

struct Resolved : Request {
  // With the computed columns.
  std::optional<TipTable> table;
  // By tip, or empty if all are free.
  std::vector<Standing> standings;
  // By tip, with filters: how many of them it passed before the first that it failed.
  std::vector<std::uint16_t> filtersPassed;
  Facts facts;
  std::vector<std::string> notices;

  Standing standing(TipIndex tip) const {
    return standings.empty() ? Standing::free : standings[tip];
  }
};

Resolved resolve(const TreeFile& file, const TipTable& table, const Settings& settings);

}  // namespace phylodpp
