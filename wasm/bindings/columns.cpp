// Reading columns by name, of a tree's tips or of a plain table's rows.
#include "wasm/bindings/convert.hpp"

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/table/legend.hpp"
#include "core/table/queries.hpp"
#include "core/table/table.hpp"
#include "core/table/tip_table.hpp"

namespace phylodpp::bindings {
namespace {

using Tips = std::vector<TipIndex>;

struct Columns {
  std::vector<Column> all;

  const Column& operator[](std::string_view name) const { return columnCalled(all, name); }
};

Columns columnsOfTips(const TipTable& table) { return {table.allColumns()}; }

Columns columnsOfRows(const Table& table) {
  Columns columns;
  const SharedIndices rows = inOrder(table.rowCount());
  for (std::int32_t at = 0; at < table.columnCount(); ++at)
    columns.all.push_back(table.column(at, rows));
  return columns;
}

std::vector<std::string> titlesOf(std::span<const Column> columns) {
  std::vector<std::string> titles;
  titles.reserve(columns.size());
  for (const Column& column : columns) titles.push_back(column.name());
  return titles;
}

std::vector<std::string> ownTitles(const TipTable& table) { return titlesOf(table.columns()); }
std::vector<std::string> columnTitles(const Columns& columns) { return titlesOf(columns.all); }

void checkTips(const Column& column, const Tips& tips) {
  for (const TipIndex tip : tips) {
    if (tip < 0 || tip >= column.tipCount())
      throw InputError("There is no tip ", tip, " in this tree.");
  }
}

// Each ends in NUL.
Bytes columnTexts(const Columns& columns, const std::string& name, const Tips& tips,
                  bool asWritten) {
  const Column& column = columns[name];
  checkTips(column, tips);
  std::string packed;
  forEachIn(0, std::ssize(tips), [&](std::int32_t at) {
    const std::string_view text = column.text(tips[at]);
    if (asWritten || !isMissingCell(text)) packed += text;
    packed += '\0';
  });
  return bytesOf(packed);
}

std::vector<double> columnNumbers(const Columns& columns, const std::string& name) {
  const std::span<const double> numbers = columns[name].numbers();
  return {numbers.begin(), numbers.end()};
}

std::vector<double> columnYears(const Columns& columns, const std::string& name) {
  return decimalYears(columns[name]);
}

std::vector<std::int32_t> columnClasses(const Columns& columns, const std::string& name) {
  const std::span<const std::int32_t> classes = columns[name].classes();
  return {classes.begin(), classes.end()};
}

Bytes columnClassNames(const Columns& columns, const std::string& name) {
  const Column& column = columns[name];
  std::string packed;
  for (std::int32_t at = 0; at < column.classCount(); ++at)
    (packed += column.className(at)) += '\0';
  return bytesOf(packed);
}

struct ColumnFacts {
  std::string type;
  std::int32_t distinct;
  std::int32_t filled;
  std::vector<std::string> notices;
};

ColumnFacts columnFacts(const Columns& columns, const std::string& name) {
  const Column& column = columns[name];
  std::int32_t filled = 0;
  for (const std::int32_t size : column.classSizes()) filled += size;
  return {std::string(nameOf(column.type())), column.classCount(), filled, column.notices()};
}

ValueCounts columnValues(const Columns& columns, const std::string& name, std::size_t most,
                         bool ofAllTips, const Tips& tips) {
  checkTips(columns[name], tips);
  return ofAllTips ? commonestValues(columns[name], most)
                   : commonestValues(columns[name], most, tips);
}

CellMatches searchColumns(const Columns& columns, const std::vector<std::string>& names,
                          const std::string& text) {
  std::vector<Column> searched;
  searched.reserve(names.size());
  for (const std::string& name : names) searched.push_back(columns[name]);
  return searchCells(searched, text);
}

Legend columnLegend(const Columns& columns, const std::string& name, std::int32_t most,
                    std::int32_t ranges) {
  return legendOf(columns[name], most, ranges);
}

Legend numberLegend(const std::vector<double>& values, std::int32_t ranges) {
  return legendOf(values, ranges);
}

}  // namespace

EMSCRIPTEN_BINDINGS(columns) {
  using namespace emscripten;
  class_<Columns>("Columns");
  value_object<ColumnFacts>("ColumnFacts")
      .field("type", &ColumnFacts::type)
      .field("distinct", &ColumnFacts::distinct)
      .field("filled", &ColumnFacts::filled)
      .field("notices", &ColumnFacts::notices);
  value_object<ValueCounts>("ValueCounts")
      .field("values", &ValueCounts::values)
      .field("counts", &ValueCounts::counts);
  value_object<CellMatches>("CellMatches")
      .field("tips", &CellMatches::tips)
      .field("columns", &CellMatches::columns);
  value_object<Legend>("Legend")
      .field("classes", &Legend::classes)
      .field("labels", &Legend::labels)
      .field("sizes", &Legend::sizes)
      .field("ordered", &Legend::ordered)
      .field("others", &Legend::others)
      .field("otherTips", &Legend::otherTips)
      .field("missingTips", &Legend::missingTips);
  function("columnsOfTips", &columnsOfTips, return_value_policy::take_ownership());
  function("columnsOfRows", &columnsOfRows, return_value_policy::take_ownership());
  function("ownTitles", &ownTitles);
  function("columnTitles", &columnTitles);
  function("columnTexts", &columnTexts);
  function("columnNumbers", &columnNumbers);
  function("columnYears", &columnYears);
  function("columnClasses", &columnClasses);
  function("columnClassNames", &columnClassNames);
  function("columnFacts", &columnFacts);
  function("columnValues", &columnValues);
  function("searchColumns", &searchColumns);
  function("columnLegend", &columnLegend);
  function("numberLegend", &numberLegend);
}

}  // namespace phylodpp::bindings
