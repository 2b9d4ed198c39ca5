#include "core/requests/computed_columns.hpp"

#include <array>

#include "core/base/error.hpp"
#include "core/conservation/distinctiveness.hpp"
#include "core/conservation/risks.hpp"
#include "core/requests/phrases.hpp"
#include "core/runs/plan.hpp"

namespace phylodpp {
namespace {

constexpr std::array<std::string_view, 3> periodNames{"year", "month", "week"};

std::vector<std::string> columnsNamedIn(const Settings& settings) {
  std::vector<std::string> names = settings.groupBy;
  append(names, {settings.weight, settings.prefer, settings.cost, settings.risk});
  for (const Condition& condition : settings.where) append(names, {condition.column});
  for (const auto* choice : {&settings.keep, &settings.exclude, &settings.only, &settings.focal}) {
    if (!*choice) continue;
    for (const Condition& condition : (*choice)->where) append(names, {condition.column});
  }
  std::erase(names, "");
  return names;
}

}  // namespace

const Column& dateColumnOf(const TipTable& table, const Settings& settings) {
  if (!settings.dateColumn.empty()) return table.column(settings.dateColumn);
  if (const Column* called = table.find("date")) return *called;
  std::vector<std::string> names;
  std::string found;
  for (const Column& column : table.allColumns()) {
    // Auspice's num_date holds decimal years, which pass for numbers.
    if (column.type() != ColumnType::date && column.name() != "num_date") continue;
    found = column.name();
    names.push_back(inQuotes(found));
  }
  if (names.size() == 1) return table.column(found);
  const Fault fault("no-date-column");
  if (names.empty()) {
    throw InputError(fault,
                     "No column holds dates. Give a table with one, name the column of dates, "
                     "or make columns of the tips' names.");
  }
  throw InputError(fault, "The columns ", listed(names, 10),
                   " all hold dates. Name the one to use.");
}

Distinctiveness distinctivenessOf(const TipTable& table, const Settings& settings,
                                  std::vector<bool> takesPart) {
  const Tree tree = measured(table.tree(), lengthsFor(table.tree(), settings));
  takesPart.resize(tree.tipCount(), true);
  if (settings.risk.empty()) return {fairProportions(tree, takesPart), {}, {}};
  const Risks risks = readRisks(tree, table.column(settings.risk));
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip)
    takesPart[tip] = takesPart[tip] && risks.isLiving[tip];
  Distinctiveness scores{
      fairProportions(tree, takesPart), {}, edge2Scores(tree, risks.chances, takesPart)};
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip)
    scores.edge.push_back(edgeScore(scores.fairProportion[tip], risks.chances[tip]));
  return scores;
}

Columns columnsFor(const TipTable& table, const Settings& settings,
                   const std::vector<std::string>& also) {
  Columns columns{table, {}, {}};
  std::vector<std::string> computed;
  const auto add = [&](Column column) {
    computed.push_back(column.name());
    columns.table = columns.table.with(std::move(column));
  };
  const auto useSource = [&](const Column& column) {
    if (std::ranges::find(computed, column.name()) == computed.end())
      append(columns.sources, {column.name()});
  };
  if (!settings.nameFields.empty()) {
    for (Column& field : nameFieldColumns(table.tree(), settings.nameFields, columns.notices))
      add(std::move(field));
  }
  const auto useDates = [&] {
    const Column dates = dateColumnOf(columns.table, settings);
    useSource(dates);
    append(columns.notices, dates.notices());
    return dates;
  };
  if (!settings.minDate.empty() || !settings.maxDate.empty() || !settings.dateColumn.empty())
    useDates();

  std::vector<std::string> names = columnsNamedIn(settings);
  append(names, also);
  std::optional<Distinctiveness> scores;
  for (const std::string& name : names) {
    const auto period = std::ranges::find(periodNames, name);
    if (const Column* column = columns.table.find(name)) {
      useSource(*column);
    } else if (period != periodNames.end()) {
      add(periodColumn(useDates(), static_cast<Period>(period - periodNames.begin())));
    } else if (name == "fairProportion" || name == "EDGE" || name == "EDGE2") {
      if (name != "fairProportion" && settings.risk.empty()) {
        throw InputError(Fault("option-needs", {{"option", name}, {"needs", "risk"}}), "The score ",
                         name, " needs a column of risks.");
      }
      if (!scores) scores = distinctivenessOf(columns.table, settings);
      add(Column::ofNumbers(name, name == "EDGE"    ? scores->edge
                                  : name == "EDGE2" ? scores->edge2
                                                    : scores->fairProportion));
    }
  }
  return columns;
}

}  // namespace phylodpp
