#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

namespace phylodpp {

// A file's rows that are not blank, before any is taken for the header. The cells stay text, packed
// end to end, so a column that nobody uses costs only its bytes.
class Grid {
 public:
  Grid() = default;
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;

  // The next rows of the file, as the CSV parser split them: NUL between cells, CR after each row.
  void append(std::string_view rows);

  std::int32_t rowCount() const { return static_cast<std::int32_t>(rows_.size()); }
  std::int32_t width(std::int32_t row) const { return rows_[row].width; }
  // The width without the empty cells at the end.
  std::int32_t extent(std::int32_t row) const;
  // Without the spaces around it. Empty beyond the row's end.
  std::string_view cell(std::int32_t row, std::int32_t column) const;
  // In the file, from 1.
  std::int32_t line(std::int32_t row) const { return rows_[row].line; }
  // The line that the next row would start on.
  std::int32_t nextLine() const { return nextLine_; }

  // Whether QIIME 2's row of the columns' types was left out.
  bool hadTypeRow() const { return hadTypeRow_; }

  // Whether R may have written it, with no header cell above the row names.
  bool mayLackCorner = false;

 private:
  struct Row {
    // Where its first run of cells is in `runs_`.
    std::int32_t firstRun;
    std::int32_t width;
    std::int32_t line;
  };

  // Each cell ends in NUL.
  std::deque<std::string> blocks_;
  // The start of every eighth cell of a row. Keeping them all would take a fifth more memory.
  std::deque<const char*> runs_;
  std::deque<Row> rows_;
  std::int32_t nextLine_ = 1;
  std::int64_t cellCount_ = 0;
  bool hadTypeRow_ = false;
};

}  // namespace phylodpp
