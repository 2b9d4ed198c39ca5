// Walking over text by lines and words, without copies.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace phylodpp {

inline bool isBlank(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

inline std::string_view withoutBlanks(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

// Removes the first word from `text`, with the blanks before it, and gives it.
inline std::string_view takeWord(std::string_view& text) {
  const auto start = std::ranges::find_if_not(text, isBlank);
  const auto end = std::find_if(start, text.end(), isBlank);
  const std::string_view word(start, end);
  text = std::string_view(end, text.end());
  return word;
}

// Removes the start of `text` up to and with `mark`, and gives it without the mark.
inline std::string_view takeUntil(std::string_view& text, char mark) {
  const std::string_view part = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

class Lines {
 public:
  explicit Lines(std::string_view text)
      : rest_(text), end_(text.find('\n') == std::string_view::npos ? '\r' : '\n') {}

  bool next() {
    if (rest_.empty()) return false;
    const std::string_view before = rest_;
    takeUntil(rest_, end_);
    line_ = before.substr(0, before.size() - rest_.size());
    ++number_;
    return true;
  }

  // With its line end.
  std::string_view line() const { return line_; }
  // From 1.
  std::int32_t number() const { return number_; }

 private:
  std::string_view rest_;
  char end_;
  std::string_view line_;
  std::int32_t number_ = 0;
};

}  // namespace phylodpp
