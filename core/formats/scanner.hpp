#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace phylodpp {

// The tokens of Newick and NEXUS text: blanks, comments, labels and lengths.
class Scanner {
 public:
  // A std::string ends in NUL, which stops every scan without a test for the end.
  explicit Scanner(const std::string& text)
      : begin_(text.data()), end_(begin_ + text.size()), at_(begin_) {}
  explicit Scanner(std::string&&) = delete;

  const char* position() const { return at_; }
  std::string_view rest() const { return {at_, end_}; }
  bool atEnd() const { return at_ == end_; }
  char peek() const { return *at_; }
  void advance(std::size_t count = 1) { at_ += count; }

  // Skips blanks and comments, and returns the character after them.
  char next() {
    if (static_cast<unsigned char>(*at_) <= ' ' || *at_ == '[') skipBlanks();
    return *at_;
  }

  // Call it at a [.
  void skipComment();

  // Quoted or bare, perhaps empty. The view lasts until the next label is read.
  [[gnu::always_inline]] std::string_view readLabel() {
    const char first = next();
    if (first == ':') return {};
    return first == '\'' || first == '"' ? readQuoted() : readBare(labelBuffer_);
  }

  // Whether a bare label has held a # since the last call, as those of a network's hybrids do.
  bool takeSawHash() { return std::exchange(sawHash_, false); }

  // Quoted, or bare up to a comment or one of `stops`. The view lasts like a label's.
  std::string_view readUntil(std::string_view stops);

  // The insides of the [&...] comments passed since they were last forgotten.
  const std::vector<std::string_view>& annotations() const { return annotations_; }
  void forgetAnnotations() { annotations_.clear(); }

  // Refuses ")0,95:", a support value that would read as one more tip. Call it at the comma.
  void refuseCommaInSupport(std::string_view label) const;

  // The number after a colon; nothing for NaN, NA or a colon alone. `owner` is for messages.
  std::optional<double> readLength(std::string_view owner);

  // Throws an InputError that adds the line and column of `place` to `cause`.
  [[noreturn]] void fail(const char* code, const char* place, std::string_view cause,
                         std::string_view advice = {}) const;

 private:
  void skipBlanks();
  std::string_view readQuoted();
  std::string_view readBare(std::string& buffer);
  std::optional<double> readAnyLength(std::string_view owner);
  void refuseDecimalComma(const char* length);

  const char* begin_;
  const char* end_;
  const char* at_;
  bool sawHash_ = false;
  std::string labelBuffer_;
  std::string lengthBuffer_;
  std::vector<std::string_view> annotations_;
};

}  // namespace phylodpp
