// Lists of sentences and of words, for messages.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/base/text.hpp"
#include "core/table/wording.hpp"

namespace phylodpp {

// Adds those that `sentences` does not hold yet.
inline void append(std::vector<std::string>& sentences, const std::vector<std::string>& more) {
  for (const std::string& sentence : more) {
    if (std::ranges::find(sentences, sentence) == sentences.end()) sentences.push_back(sentence);
  }
}

inline std::string listed(std::span<const std::string> items, std::size_t shown) {
  return listed(items.size(), shown, [&](std::size_t item) { return items[item]; });
}

}  // namespace phylodpp
