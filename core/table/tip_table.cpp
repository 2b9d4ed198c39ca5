#include "core/table/tip_table.hpp"

#include <algorithm>
#include <array>

#include "core/base/error.hpp"
#include "core/table/ranks.hpp"
#include "core/table/wording.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

const Column* findExactly(std::span<const Column> columns, std::string_view name) {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

// Adds those of `columns` whose names are new.
void addNew(std::vector<Column>& to, std::span<const Column> columns) {
  const std::size_t known = to.size();
  for (const Column& column : columns) {
    if (findExactly(std::span(to).first(known), column.name()) == nullptr) to.push_back(column);
  }
}

// Those of the columns of lineages among `columns`.
void addRanks(std::vector<Column>& columns) {
  for (const Column& column : std::vector(columns)) {
    if (holdsLineages(column)) addNew(columns, ranksOfLineages(column));
  }
}

std::vector<Column> annotationColumns(const TreeFile& file) {
  const auto table = std::make_shared<const AnnotationTable>(file.annotations.table());
  std::vector<Column> columns;
  columns.reserve(table->columns.size());
  for (std::int32_t index = 0; index < std::ssize(table->columns); ++index) {
    columns.emplace_back(table->columns[index], [table, index, tips = file.tree.tipCount()] {
      std::vector<std::string> texts;
      std::vector<std::int32_t> textOfTip(tips, -1);
      const char* value = table->cellValues.c_str();
      for (std::size_t cell = 0; cell < table->cellTips.size(); ++cell) {
        const std::string_view text = value;
        value += text.size() + 1;
        if (table->cellColumns[cell] != index) continue;
        textOfTip[table->cellTips[cell]] = static_cast<std::int32_t>(texts.size());
        texts.emplace_back(text);
      }
      return cellsOf(std::move(texts), shared(std::move(textOfTip)));
    });
  }
  return columns;
}

std::string plainTitle(std::string_view title) {
  return respelled(respelled(trimmed(title), Spelling::lowerCase), Spelling::composed);
}

}  // namespace

const Column* findColumn(std::span<const Column> columns, std::string_view name) {
  if (const Column* exact = findExactly(columns, name)) return exact;
  const auto isAlike = [plain = plainTitle(name)](const Column& column) {
    return equalInAnyCase(plainTitle(column.name()), plain);
  };
  if (std::ranges::count_if(columns, isAlike) != 1) return nullptr;
  return &*std::ranges::find_if(columns, isAlike);
}

const Column& columnCalled(std::span<const Column> columns, std::string_view name) {
  if (const Column* found = findColumn(columns, name)) return *found;
  const auto title = [&](std::size_t at) { return inQuotes(columns[at].name()); };
  throw InputError(Fault("unknown-column", {{"column", name}}), "There is no column called ",
                   inQuotes(name), ". ",
                   columns.empty() ? "The tree file has no annotations, so give a metadata table."
                                   : "The columns are " + listed(columns.size(), 40, title) + '.');
}

Column periodColumn(const Column& dates, Period period) {
  constexpr std::array<const char*, 3> titles = {"year", "month", "week"};
  const std::span<const DateSpan> spans = dates.dates();
  const std::span<const std::int32_t> classes = dates.classes();
  std::vector<std::string> names;
  for (std::size_t tip = 0; tip < classes.size(); ++tip) {
    if (classes[tip] == std::ssize(names)) names.push_back(periodName(spans[tip], period));
  }
  return Column::ofTexts(titles[static_cast<std::size_t>(period)], std::move(names),
                         {classes.begin(), classes.end()});
}

// What all the tables of one tree share.
struct TipTable::OfTree {
  const std::vector<Column>& columns() {
    if (!isComplete) {
      addRanks(found);
      addNew(found, annotationColumns(*file));
      addNew(found, ranksOfClades(file->tree));
      isComplete = true;
    }
    return found;
  }

  const TreeFile* file = nullptr;
  std::vector<Column> found;
  bool isComplete = false;
  std::optional<NameIndex> nameIndex;
};

TipTable::TipTable(const TreeFile& file, std::vector<Column> columns)
    : ofTree_(std::make_shared<OfTree>()) {
  ofTree_->file = &file;
  ofTree_->found = std::move(columns);
}

const Tree& TipTable::tree() const { return ofTree_->file->tree; }

const NameIndex& TipTable::nameIndex() const {
  if (!ofTree_->nameIndex) ofTree_->nameIndex.emplace(tree(), ofTree_->file->names);
  return *ofTree_->nameIndex;
}

const std::vector<Column>& TipTable::everyColumn() const {
  if (!everyColumn_) {
    std::vector<Column> all = columns_;
    addRanks(all);
    addNew(all, ofTree_->columns());
    everyColumn_ = std::make_shared<const std::vector<Column>>(std::move(all));
  }
  return *everyColumn_;
}

std::vector<Column> TipTable::allColumns() const { return everyColumn(); }

const Column* TipTable::find(std::string_view name) const {
  const Column* own = findColumn(columns_, name);
  return own != nullptr ? own : findColumn(everyColumn(), name);
}

const Column& TipTable::column(std::string_view name) const {
  const Column* own = findColumn(columns_, name);
  return own != nullptr ? *own : columnCalled(everyColumn(), name);
}

TipTable TipTable::with(Column column) const {
  ensure(column.tipCount() == tipCount(), "a column has a value for each tip");
  std::vector<Column> columns = columns_;
  std::erase_if(columns, [&](const Column& each) { return each.name() == column.name(); });
  columns.push_back(std::move(column));
  return withOwnColumns(std::move(columns));
}

TipTable TipTable::withOwnColumns(std::vector<Column> columns) const {
  TipTable table = *this;
  table.columns_ = std::move(columns);
  table.everyColumn_.reset();
  return table;
}

}  // namespace phylodpp
