#include "core/table/lineage_tree.hpp"

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/table/ranks.hpp"
#include "core/table/table.hpp"
#include "core/table/taxonomy_builder.hpp"
#include "core/table/wording.hpp"
#include "core/tree/name_index.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr std::int32_t noColumn = -1;

std::string startOf(const Grid& grid) {
  std::string start;
  for (std::int32_t column = 0; grid.rowCount() > 0 && column < grid.width(0); ++column) {
    start += concat(column > 0 ? " " : "", grid.cell(0, column));
  }
  return inQuotes(start);
}

void refuseTextBeforeNewick(const Grid& grid) {
  for (std::int32_t row = 0; row < std::min(grid.rowCount(), 20); ++row) {
    const std::string_view cell = grid.cell(row, 0);
    if (cell.starts_with('(') || containsInAnyCase(cell, "=(") || containsInAnyCase(cell, "= (")) {
      throw InputError(Fault("text-before-tree", {{"line", grid.line(row)}}),
                       "There is text before the tree on line ", grid.line(row), ": ",
                       startOf(grid), ". Newick starts with ( and NEXUS with #NEXUS.");
    }
  }
}

bool holdsTaxa(const Grid& grid, std::int32_t row) {
  for (std::int32_t column = 0; column < grid.width(row); ++column) {
    const std::string_view cell = grid.cell(row, column);
    if (hasRankPrefix(cell) || std::ranges::count(cell, ';') > 1) return true;
  }
  return false;
}

bool hasCell(const Table& table, std::int32_t column, bool (*test)(std::string_view)) {
  bool found = false;
  forEachIn(0, table.rowCount(),
            [&](std::int32_t row) { found = found || test(table.cell(row, column)); });
  return found;
}

bool isLineageColumn(const Table& table, std::int32_t column) {
  const auto mostly = [&](bool (*test)(std::string_view)) {
    const std::vector<std::int32_t> rows = evenProbe(table.rowCount());
    const auto passes = [&](std::int32_t row) { return test(table.cell(row, column)); };
    return 2 * std::ranges::count_if(rows, passes) > std::ssize(rows);
  };
  const auto isInTitle = [&](const char* word) {
    return containsInAnyCase(table.columns[column], word);
  };
  const bool isTitled = isInTitle("lineage") || isInTitle("taxon") || isInTitle("classif");
  return mostly(hasSeveralTaxa) && (isTitled || table.isUntitled(column) || mostly(hasRankPrefix));
}

// The columns that spell out each row's lineage, from the root down.
std::vector<std::int32_t> lineageColumns(const Table& table) {
  for (std::int32_t column = 0; column < table.columnCount(); ++column) {
    if (isLineageColumn(table, column)) return {column};
  }
  std::vector<int> ranks;
  std::vector<std::int32_t> columns;
  for (std::int32_t column = 0; column < table.columnCount(); ++column) {
    const int rank = rankOfTitle(table.columns[column]);
    const auto place = std::ranges::lower_bound(ranks, rank);
    if (rank < 0 || (place != ranks.end() && *place == rank)) continue;
    columns.insert(columns.begin() + (place - ranks.begin()), column);
    ranks.insert(place, rank);
  }
  if (columns.size() > 1) return columns;
  columns.clear();
  for (std::int32_t column = 0; column < table.columnCount(); ++column) {
    if (hasCell(table, column, hasRankPrefix)) columns.push_back(column);
  }
  return columns;
}

bool isRowNumber(const Table& table, std::int32_t column) {
  for (std::int32_t row = 0; row < table.rowCount(); ++row) {
    if (table.cell(row, column) != std::to_string(row + 1)) return false;
  }
  return table.isUntitled(column);
}

// The column that names the tips. Without one, each lineage ends in its tip.
std::int32_t nameColumn(const Table& table, std::span<const std::int32_t> lineage) {
  bool isFirst = true;
  for (std::int32_t column = 0; column < table.columnCount(); ++column) {
    if (isRowNumber(table, column)) continue;
    const bool isFree = std::ranges::find(lineage, column) == lineage.end();
    if (isFree && (isFirst || isIdTitle(table.columns[column]))) return column;
    isFirst = false;
  }
  return noColumn;
}

TaxonomyBuilder taxonomyOf(const Table& table, std::span<const std::int32_t> lineage,
                           std::int32_t names) {
  TaxonomyBuilder taxonomy;
  std::vector<std::string_view> taxa;
  const auto taxaIn = [&](std::int32_t row) -> std::span<const std::string_view> {
    taxa.clear();
    for (const std::int32_t column : lineage) {
      for (std::string_view rest = table.cell(row, column); !rest.empty();) {
        const std::string_view taxon =
            taxonName(lineage.size() == 1 ? takeTaxon(rest) : std::exchange(rest, {}));
        if (!taxon.empty()) taxa.push_back(taxon);
      }
    }
    return taxa;
  };
  // Many rows have the same lineage, which is then taken apart only once.
  Dictionary cells;
  std::vector<std::int32_t> cladeOfCell;
  const auto cladeOf = [&](std::int32_t row) {
    if (lineage.size() > 1) return taxonomy.cladeOf(taxaIn(row));
    const std::int32_t cell = cells.add(table.cell(row, lineage[0]));
    if (cell == std::ssize(cladeOfCell)) cladeOfCell.push_back(taxonomy.cladeOf(taxaIn(row)));
    return cladeOfCell[cell];
  };
  forEachIn(0, table.rowCount(), [&](std::int32_t row) {
    if (names == noColumn) {
      taxonomy.addLineage(taxaIn(row));
    } else {
      taxonomy.addTip(cladeOf(row), table.cell(row, names));
    }
  });
  return taxonomy;
}

// Release 0.1.0 made clades of some missing cells, and took a year for a confidence.
bool wasOnceMisread(std::string_view cell) {
  if (cell.find(')') != std::string_view::npos) {
    for (std::string_view rest = cell; !rest.empty();) {
      if (!attachedNumber(taxonName(takeTaxon(rest))).empty()) return true;
    }
  }
  return cell == "?" || cell == "." || cell == "#N/A" || equalInAnyCase(cell, "nan") ||
         equalInAnyCase(cell, "none");
}

std::vector<Column> columnsOf(const Table& table, std::span<const std::int32_t> lineage,
                              std::int32_t names, const SharedIndices& rowOfTip) {
  std::vector<Column> own;
  for (const std::int32_t column : lineage) own.push_back(table.column(column, rowOfTip));
  for (std::int32_t column = 0; column < table.columnCount(); ++column) {
    if (column != names && std::ranges::find(lineage, column) == lineage.end()) {
      own.push_back(table.column(column, rowOfTip));
    }
  }
  return own;
}

}  // namespace

LineageTree readLineageTree(const std::shared_ptr<const Grid>& grid, const TreeChoice& choice) {
  refuseTextBeforeNewick(*grid);
  const Table table = findTable(grid, [&](std::int32_t row) { return holdsTaxa(*grid, row); });
  const std::vector<std::int32_t> lineage = lineageColumns(table);
  if (lineage.empty()) {
    throw InputError(Fault("not-a-tree"), "This is not a tree: it starts with ", startOf(*grid),
                     ". Give a tree (Newick, NEXUS, phyloXML, Auspice JSON), sequences, species or "
                     "a table of lineages.");
  }
  if (table.rowCount() == 0) throw InputError("The table of lineages has only a header.");
  const std::int32_t names = nameColumn(table, lineage);
  Taxonomy taxonomy = taxonomyOf(table, lineage, names).finish();

  TreeFile file = readTreeFile(taxonomy.newick, choice);
  std::vector<std::int32_t>& rows = taxonomy.rowOfTip;
  rows.erase(rows.begin(), rows.begin() + file.tipsBefore);
  rows.resize(file.tree.tipCount());
  if (grid->hadTypeRow() || taxonomy.higherRows > 0) file.onceMisread = "its tips";
  for (const std::int32_t column : lineage) {
    if (hasCell(table, column, wasOnceMisread)) file.onceMisread = "its clades";
  }
  const auto title = [&](std::size_t at) { return inQuotes(table.columns[lineage[at]]); };
  const std::string named =
      names == noColumn ? "" : ", with tips named by " + inQuotes(table.columns[names]);
  taxonomy.notices.insert(
      taxonomy.notices.begin(),
      concat("The tree is the taxonomy in ", listed(lineage.size(), 9, title), named, '.'));
  file.notices.insert(file.notices.begin(), taxonomy.notices.begin(), taxonomy.notices.end());
  return {std::move(file), columnsOf(table, lineage, names, shared(std::move(rows)))};
}

}  // namespace phylodpp
