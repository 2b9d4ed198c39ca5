#include "core/table/join.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/table/dictionary.hpp"
#include "core/table/name_matching.hpp"
#include "core/table/wording.hpp"

namespace phylodpp {
namespace {

constexpr std::int64_t probedCells = 50'000;

// The tips that a column's cells name, by row of the grid.
struct IdColumn {
  std::int32_t column;
  NameMatches matches;
  std::int32_t hits;

  TipIndex firstTipIn(std::int32_t row) const {
    return matches.of(row).empty() ? -1 : matches.of(row)[0];
  }
};

// Keeps the columns that name the most tips.
class IdSearch {
 public:
  IdSearch(const NameIndex& index, const Grid& grid) : index_(index), grid_(grid) {
    forEachIn(0, grid.rowCount(),
              [&](std::int32_t row) { width_ = std::max(width_, grid.width(row)); });
  }

  // A large table is first probed in evenly spaced rows, so most columns are never read.
  std::vector<IdColumn> run() && {
    const auto stride =
        static_cast<std::int32_t>(std::int64_t{grid_.rowCount()} * width_ / probedCells + 1);
    search(stride, false);
    const std::int32_t possible = std::min(grid_.rowCount() - 1, index_.tree().tipCount());
    if (best_.empty() || 2 * best_[0].hits < possible) search(stride, true);
    if (best_.empty() && stride > 1) search(1, true);
    return std::move(best_);
  }

 private:
  NameMatches match(std::int32_t column, std::int32_t stride, bool byParts) const {
    std::vector<std::string_view> cells((grid_.rowCount() + stride - 1) / stride);
    forEachIn(0, static_cast<std::int32_t>(cells.size()),
              [&](std::int32_t at) { cells[at] = grid_.cell(at * stride, column); });
    return byParts ? matchEachName(index_, cells) : index_.findEach(cells);
  }

  void search(std::int32_t stride, bool byParts) {
    const std::int32_t toBeat = best_.empty() ? 0 : best_[0].hits;
    for (std::int32_t column = 0; column < width_; ++column) {
      if (stride > 1 && match(column, stride, byParts).tips.empty()) continue;
      NameMatches matches = match(column, 1, byParts);
      const std::int32_t hits = distinctTips(matches);
      if (hits <= toBeat || (!best_.empty() && hits < best_[0].hits)) continue;
      if (!best_.empty() && hits > best_[0].hits) best_.clear();
      best_.push_back({column, std::move(matches), hits});
    }
  }

  const NameIndex& index_;
  const Grid& grid_;
  std::int32_t width_ = 0;
  std::vector<IdColumn> best_;
};

// Tips called 1, 2, 3 match row numbers and counts as well as they match their ids.
IdColumn chooseColumn(std::vector<IdColumn> tied, const Table& table) {
  const auto isTitled = [&](const IdColumn& id) { return isIdTitle(table.columns[id.column]); };
  if (std::ranges::any_of(tied, isTitled)) std::erase_if(tied, std::not_fn(isTitled));
  for (const IdColumn& rival : std::span(tied).subspan(1)) {
    for (std::int32_t row = table.firstRow; row < table.grid->rowCount(); ++row) {
      if (rival.firstTipIn(row) == tied[0].firstTipIn(row)) continue;
      throw InputError(Fault("ambiguous-id-column"), "The columns ",
                       inQuotes(table.columns[tied[0].column]), " and ",
                       inQuotes(table.columns[rival.column]),
                       " both match the tips. Call the right one \"id\".");
    }
  }
  return std::move(tied[0]);
}

struct TableWithIds {
  Table table;
  std::optional<IdColumn> id;
};

TableWithIds findIds(const NameIndex& index, const std::shared_ptr<const Grid>& grid) {
  std::vector<IdColumn> tied = IdSearch(index, *grid).run();
  Table table = findTable(grid, [&](std::int32_t row) {
    return std::ranges::any_of(tied, [&](const IdColumn& id) { return id.firstTipIn(row) >= 0; });
  });
  if (tied.empty()) return {std::move(table), std::nullopt};
  IdColumn id = chooseColumn(std::move(tied), table);
  return {std::move(table), std::move(id)};
}

// Of two rows for a tip, the one with its own spelling wins over one that differs in spaces.
std::int32_t rowToKeep(const Table& table, std::int32_t idColumn, std::string_view ownName,
                       std::int32_t earlier, std::int32_t later) {
  bool isRepeat = true;
  for (std::int32_t column = 0; column < table.columnCount(); ++column) {
    isRepeat &= column == idColumn || table.cell(earlier, column) == table.cell(later, column);
  }
  const bool earlierIsOwn = table.cell(earlier, idColumn) == ownName;
  const bool laterIsOwn = table.cell(later, idColumn) == ownName;
  if (isRepeat || earlierIsOwn != laterIsOwn) return isRepeat || earlierIsOwn ? earlier : later;
  throw InputError(Fault("duplicate-row", {{"line", table.line(later)}}),
                   inQuotes(table.cell(later, idColumn)), " appears twice (lines ",
                   std::to_string(table.line(earlier)), " and ", std::to_string(table.line(later)),
                   ") with different values.");
}

[[noreturn]] void refuseUnrelated(const Tree& tree, const Table& table) {
  std::string hint = "The table has only one line.";
  if (table.rowCount() > 0) {
    const std::string start(table.cell(0, 0));
    hint = "The first row starts with " + describeUnmatched(tree, {&start, 1}) + '.';
  }
  throw InputError(Fault("no-matching-tips"), "No column holds the tree's tip names, such as ",
                   inQuotesWhole(tree.tipName(0)), ". ", hint);
}

}  // namespace

JoinedTable joinTable(const TipTable& ofTree, const std::shared_ptr<const Grid>& grid) {
  const Tree& tree = ofTree.tree();
  const DistinctNames& names = ofTree.nameIndex().names();
  const TableWithIds found = findIds(ofTree.nameIndex(), grid);
  const Table& table = found.table;
  if (!found.id) refuseUnrelated(tree, table);
  const IdColumn& id = *found.id;

  std::vector<std::int32_t> rowOfTip(tree.tipCount(), -1);
  Dictionary strayNames;
  std::int32_t strays = 0;
  forEachIn(0, table.rowCount(), [&](std::int32_t row) {
    const std::span<const TipIndex> tips = id.matches.of(table.firstRow + row);
    for (const TipIndex tip : tips) {
      std::int32_t& kept = rowOfTip[tip];
      kept = kept < 0 ? row : rowToKeep(table, id.column, names.of(tree, tip), kept, row);
    }
    if (!tips.empty()) return;
    ++strays;
    strayNames.add(table.cell(row, id.column));
  });

  JoinedTable joined{
      ofTree, table.columns[id.column], shared(std::move(rowOfTip)), {}, table.notices};
  std::vector<Column> columns;
  columns.reserve(table.columnCount());
  for (std::int32_t at = 0; at < table.columnCount(); ++at) {
    columns.push_back(table.column(at, joined.rowOfTip));
  }
  joined.table = ofTree.withOwnColumns(std::move(columns));
  for (const std::string& notice : id.matches.notices) joined.notices.push_back(notice);
  for (std::int32_t at = 0; at < strayNames.size(); ++at) {
    joined.unmatched.emplace_back(strayNames.text(at));
  }
  if (strays > 0) {
    joined.notices.push_back(concat(counted(strays, "row matches", "rows match"),
                                    " no tip: ", describeUnmatched(tree, joined.unmatched), '.'));
  }
  if (const auto bare = std::ranges::count(*joined.rowOfTip, -1); bare > 0) {
    const auto first = std::ranges::find(*joined.rowOfTip, -1) - joined.rowOfTip->begin();
    joined.notices.push_back(concat(counted(bare, "tip has", "tips have"),
                                    " no row in the table, such as ",
                                    inQuotes(names.of(tree, static_cast<TipIndex>(first))), '.'));
  }
  return joined;
}

std::vector<std::string> namesInGrid(const NameIndex& index,
                                     const std::shared_ptr<const Grid>& grid) {
  const auto [table, id] = findIds(index, grid);
  if (!id) return {};
  std::vector<std::string> names(1);
  if (!table.isUntitled(id->column)) names[0] = table.columns[id->column];
  for (std::int32_t row = 0; row < table.rowCount(); ++row) {
    names.emplace_back(table.cell(row, id->column));
  }
  return names;
}

}  // namespace phylodpp
