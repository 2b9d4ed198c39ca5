#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace phylodpp {

using SharedIndices = std::shared_ptr<const std::vector<std::int32_t>>;

// A column's cells before they are read as anything.
struct CellSource {
  std::int32_t cellCount = 0;
  // The text must last as long as this function does.
  std::function<std::string_view(std::int32_t cell)> text;
  // For each tip its cell, or -1. Tips may share one.
  SharedIndices cellOfTip;
  // The cell's line, if it is from a file.
  std::function<std::int32_t(std::int32_t cell)> line;
};

SharedIndices shared(std::vector<std::int32_t> indices);
// 0, 1, 2 and so on: each tip has the cell of its own number.
SharedIndices inOrder(std::int32_t count);

CellSource cellsOf(std::vector<std::string> texts, SharedIndices textOfTip);

}  // namespace phylodpp
