#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/formats/tree_file.hpp"
#include "core/table/column.hpp"
#include "core/table/name_fields.hpp"
#include "core/tree/name_index.hpp"

namespace phylodpp {

// Columns joined to one tree's tips. Copies are cheap, and share their columns.
class TipTable {
 public:
  // What the tree's file says of its tips: their annotations, and the ranks in its clade labels.
  // The file must outlive the table. `columns` are those of a table that the tree was made from.
  explicit TipTable(const TreeFile& file, std::vector<Column> columns = {});
  explicit TipTable(const TreeFile&& file, std::vector<Column> columns = {}) = delete;

  const Tree& tree() const;
  TipIndex tipCount() const { return tree().tipCount(); }
  // Built on first use, once for all the tables of a tree.
  const NameIndex& nameIndex() const;

  // The table's own columns, in their order.
  std::span<const Column> columns() const { return columns_; }
  // Those, and behind them the ranks of a column of lineages and the tree file's columns.
  std::vector<Column> allColumns() const;

  // Of all columns: by exact name, or else the one that differs only in case. Null if none. The
  // column lasts as long as this table, and so does a copy of it.
  const Column* find(std::string_view name) const;
  // The same, but throws "unknown-column" with the choices.
  const Column& column(std::string_view name) const;

  // With one more column, which replaces any of that name.
  TipTable with(Column column) const;
  // A user's table: these columns in front, and the tree file's behind them.
  TipTable withOwnColumns(std::vector<Column> columns) const;

 private:
  struct OfTree;
  const std::vector<Column>& everyColumn() const;

  std::shared_ptr<OfTree> ofTree_;
  std::vector<Column> columns_;
  mutable std::shared_ptr<const std::vector<Column>> everyColumn_;
};

}  // namespace phylodpp
