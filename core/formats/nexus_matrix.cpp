#include "core/formats/nexus_matrix.hpp"

#include <algorithm>

#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

bool matrixContinues(Scanner& scanner) { return scanner.next() != ';' && scanner.peek() != '\0'; }

std::string_view readWord(Scanner& scanner) { return scanner.readUntil(" \t\r\n;"); }

// Several states in (...) or {...} belong to one character.
void skipState(Scanner& scanner, bool isToken) {
  if (scanner.peek() == '(' || scanner.peek() == '{') {
    const std::string_view rest = scanner.rest();
    scanner.advance(std::min(rest.find_first_of(")};"), rest.size()));
    if (matrixContinues(scanner)) scanner.advance();
  } else if (isToken) {
    readWord(scanner);
  } else {
    scanner.advance();
  }
}

// A line break inside a comment does not end the row.
void skipRestOfLine(Scanner& scanner) {
  while (std::string_view("\r\n;\0", 4).find(scanner.peek()) == std::string_view::npos) {
    if (scanner.peek() == '[') {
      scanner.skipComment();
    } else {
      scanner.advance();
    }
  }
}

}  // namespace

void MatrixLayout::set(std::string_view key, std::string_view value) {
  const bool isOn = value != "no";
  if (key == "ntax") taxa = wholeNumber(value).value_or(0);
  if (key == "nchar") characters = wholeNumber(value).value_or(0);
  if (key == "interleave") isInterleaved = isOn;
  if (key == "tokens" || (key == "datatype" && value == "continuous")) hasTokens = isOn;
  if (((key == "transpose" || key == "nolabels") && isOn) || (key == "labels" && !isOn)) {
    rowsAreNamedTaxa = false;
  }
}

std::vector<std::string> rowNames(Scanner scanner, const MatrixLayout& layout) {
  std::vector<std::string> names;
  while (layout.rowsAreNamedTaxa && std::ssize(names) < layout.taxa) {
    if (!matrixContinues(scanner)) return {};
    names.emplace_back(readWord(scanner));
    if (layout.isInterleaved) skipRestOfLine(scanner);
    for (std::int32_t state = 0; !layout.isInterleaved && state < layout.characters; ++state) {
      if (!matrixContinues(scanner)) return {};
      skipState(scanner, layout.hasTokens);
    }
  }
  if (!layout.isInterleaved && matrixContinues(scanner)) return {};
  return names;
}

}  // namespace phylodpp
