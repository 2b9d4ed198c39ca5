// The names of the rows of a NEXUS matrix, to which the numbers in a tree may refer.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/formats/scanner.hpp"

namespace phylodpp {

struct MatrixLayout {
  std::int32_t taxa = 0;
  std::int32_t characters = 0;
  bool isInterleaved = false;
  // Each state is a word, not a letter.
  bool hasTokens = false;
  // False where the rows are characters, or have no names.
  bool rowsAreNamedTaxa = true;

  // Takes a part of a DIMENSIONS or FORMAT command, in lower case. `value` may be empty.
  void set(std::string_view key, std::string_view value);
};

// `scanner` stands after the word MATRIX. Empty if the matrix does not have that layout.
std::vector<std::string> rowNames(Scanner scanner, const MatrixLayout& layout);

}  // namespace phylodpp
