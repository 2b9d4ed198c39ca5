#include "core/table/cell_source.hpp"

#include <numeric>

namespace phylodpp {

SharedIndices shared(std::vector<std::int32_t> indices) {
  return std::make_shared<const std::vector<std::int32_t>>(std::move(indices));
}

SharedIndices inOrder(std::int32_t count) {
  std::vector<std::int32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return shared(std::move(indices));
}

CellSource cellsOf(std::vector<std::string> texts, SharedIndices textOfTip) {
  const auto count = static_cast<std::int32_t>(texts.size());
  auto text = [texts = std::move(texts)](std::int32_t cell) {
    return std::string_view(texts[cell]);
  };
  return {count, std::move(text), std::move(textOfTip), {}};
}

}  // namespace phylodpp
