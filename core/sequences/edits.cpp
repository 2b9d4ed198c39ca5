#include "core/sequences/edits.hpp"

#include <algorithm>
#include <array>

namespace phylodpp {
namespace {

using Word = std::uint64_t;

// Myers's bit-vector algorithm (1999), for up to 64 rows of the table of edit distances. `steps`
// holds the differences along the row above them, and leaves with those along their last row.
[[gnu::noinline]] void advanceRows(Letters rows, Letters whole, std::span<std::int8_t> steps) {
  std::array<Word, gapLetter + 1> fits{};
  Word fitAll = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    (isKnown(rows[row]) ? fits[rows[row]] : fitAll) |= Word{1} << row;
  }
  const std::size_t last = rows.size() - 1;
  Word upPlus = ~Word{0};
  Word upMinus = 0;
  for (std::size_t column = 0; column < whole.size(); ++column) {
    const Word carryPlus = steps[column] > 0 ? 1 : 0;
    const Word carryMinus = steps[column] < 0 ? 1 : 0;
    const Word equal = fits[whole[column]] | fitAll;
    const Word vertical = equal | upMinus;
    const Word start = equal | carryMinus;
    const Word horizontal = (((start & upPlus) + upPlus) ^ upPlus) | start;
    Word plus = upMinus | ~(horizontal | upPlus);
    Word minus = upPlus & horizontal;
    steps[column] = static_cast<std::int8_t>(((plus >> last) & 1) - ((minus >> last) & 1));
    plus = (plus << 1) | carryPlus;
    minus = (minus << 1) | carryMinus;
    upPlus = minus | ~(vertical | plus);
    upMinus = plus & vertical;
  }
}

}  // namespace

std::int32_t editsToFit(Letters part, Letters whole) {
  std::vector<std::int8_t> steps(whole.size());
  for (std::size_t row = 0; row < part.size(); row += 64) {
    advanceRows(part.subspan(row, std::min<std::size_t>(64, part.size() - row)), whole, steps);
  }
  auto edits = static_cast<std::int32_t>(part.size());
  std::int32_t fewest = edits;
  for (const std::int8_t step : steps) fewest = std::min(fewest, edits += step);
  return fewest;
}

}  // namespace phylodpp
