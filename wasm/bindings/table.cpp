// From a file's rows to tables. JS deletes the objects that it gets here.
#include "wasm/bindings/convert.hpp"

#include "core/base/short_calls.hpp"
#include "core/table/join.hpp"
#include "core/table/lineage_tree.hpp"

namespace phylodpp::bindings {
namespace {

struct HeldGrid {
  std::shared_ptr<Grid> grid = std::make_shared<Grid>();
};

HeldGrid emptyGrid(bool mayLackCorner) {
  HeldGrid held;
  held.grid->mayLackCorner = mayLackCorner;
  return held;
}

// Gives the line that the next row starts on.
std::int32_t appendRows(const HeldGrid& held, const Bytes& rows) {
  held.grid->append(textOf(rows));
  return held.grid->nextLine();
}

// NUL between cells, CR after each row. Without a width, each row has its own.
emscripten::val packRows(const Grid& grid, std::int32_t first, std::int32_t end,
                         std::int32_t width) {
  std::string cells;
  std::vector<std::int32_t> lines;
  forEachIn(first, std::min(end, grid.rowCount()), [&](std::int32_t row) {
    for (std::int32_t column = 0; column < (width > 0 ? width : grid.width(row)); ++column) {
      (cells += grid.cell(row, column)) += '\0';
    }
    cells.back() = '\r';
    lines.push_back(grid.line(row));
  });
  emscripten::val rows = emscripten::val::object();
  rows.set("cells", bytesOf(cells));
  rows.set("lines", lines);
  return rows;
}

EMSCRIPTEN_DECLARE_VAL_TYPE(Rows);

Rows gridRows(const HeldGrid& held, std::int32_t most) {
  return Rows(packRows(*held.grid, 0, most, 0));
}

Rows tableRows(const Table& table) {
  return Rows(packRows(*table.grid, table.firstRow, table.grid->rowCount(), table.columnCount()));
}

Table tableInGrid(const HeldGrid& held) { return findTable(held.grid); }
std::vector<std::string> tableTitles(const Table& table) { return table.columns; }
std::vector<std::string> tableNotices(const Table& table) { return table.notices; }

TipTable tableOfTree(const TreeFile& file) { return TipTable(file); }

JoinedTable joinGrid(const TipTable& ofTree, const HeldGrid& held) {
  return joinTable(ofTree, held.grid);
}
TipTable joinedTable(const JoinedTable& joined) { return joined.table; }
std::string joinedIdColumn(const JoinedTable& joined) { return joined.idColumn; }
std::vector<std::string> joinedNotices(const JoinedTable& joined) { return joined.notices; }
std::vector<std::string> joinedUnmatched(const JoinedTable& joined) { return joined.unmatched; }
std::vector<std::int32_t> joinedRows(const JoinedTable& joined) { return *joined.rowOfTip; }

std::vector<std::string> listInGrid(const TipTable& ofTree, const HeldGrid& held) {
  return namesInGrid(ofTree.nameIndex(), held.grid);
}

LineageTree lineagesInGrid(const HeldGrid& held, std::int32_t number, const std::string& clade,
                           NodeId node) {
  TreeChoice choice;
  choice.number = number;
  choice.clade = clade;
  if (node != noNode) choice.cladeNode = node;
  return readLineageTree(held.grid, choice);
}

TreeFile* lineageFile(LineageTree& lineages) { return &lineages.file; }
TipTable lineageTable(const LineageTree& lineages) {
  return TipTable(lineages.file, lineages.columns);
}

}  // namespace

EMSCRIPTEN_BINDINGS(table) {
  using namespace emscripten;
  const return_value_policy::take_ownership owned;
  register_type<Rows>("{ cells: Uint8Array; lines: Int32Array }");
  class_<HeldGrid>("Grid");
  class_<Table>("Table");
  class_<TipTable>("TipTable");
  class_<JoinedTable>("JoinedTable");
  class_<LineageTree>("LineageTree");
  function("emptyGrid", &emptyGrid, owned);
  function("appendRows", &appendRows);
  function("gridRows", &gridRows);
  function("tableInGrid", &tableInGrid, owned);
  function("tableRows", &tableRows);
  function("tableTitles", &tableTitles);
  function("tableNotices", &tableNotices);
  function("tableOfTree", &tableOfTree, owned);
  function("joinGrid", &joinGrid, owned);
  function("joinedTable", &joinedTable, owned);
  function("joinedIdColumn", &joinedIdColumn);
  function("joinedNotices", &joinedNotices);
  function("joinedUnmatched", &joinedUnmatched);
  function("joinedRows", &joinedRows);
  function("listInGrid", &listInGrid);
  function("lineagesInGrid", &lineagesInGrid, owned);
  function("lineageFile", &lineageFile, return_value_policy::reference(), nonnull<ret_val>());
  function("lineageTable", &lineageTable, owned);
}

}  // namespace phylodpp::bindings
