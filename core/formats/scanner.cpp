#include "core/formats/scanner.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/error.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

// Sums of lengths over any tree stay finite below this.
constexpr double longestBranch = 1e290;

// A # is part of the text. Stopping at it notices one at no cost to other labels.
constexpr auto endsBareText = [] {
  std::array<bool, 256> table{};
  for (const unsigned char stop : std::string_view("(),:;[#\n\r\0", 10)) table[stop] = true;
  return table;
}();

bool isLineBreak(char byte) { return byte == '\n' || byte == '\r'; }
bool isBlank(char byte) { return byte != '\0' && static_cast<unsigned char>(byte) <= ' '; }
bool endsNode(char byte) { return byte == ',' || byte == ')' || byte == ';' || byte == '\0'; }

const char* endOfBareText(const char* at) {
  while (!endsBareText[static_cast<unsigned char>(*at)]) ++at;
  return at;
}

constexpr std::array<double, 16> powersOfTen{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

const char* addDigits(const char* at, std::uint64_t& number) {
  for (; isDigit(*at); ++at) number = 10 * number + (*at - '0');
  return at;
}

// Brackets in a quoted value are text. A quote that does not close at the end of a value, on its
// line, is text itself.
const char* lastOfQuotedValue(const char* quote) {
  for (const char* at = quote + 1; *at != '\0' && !isLineBreak(*at); ++at) {
    if (*at != '"') continue;
    if (*++at != '"') return *at == ',' || *at == ':' || *at == ']' ? at - 1 : quote;
  }
  return quote;
}

std::string_view withoutTrailingBlanks(std::string_view text) {
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace

void Scanner::skipBlanks() {
  for (;;) {
    while (isBlank(*at_)) ++at_;
    if (*at_ != '[') return;
    skipComment();
  }
}

void Scanner::skipComment() {
  const char* start = at_;
  const bool annotation = start[1] == '&';
  int depth = 0;
  do {
    if (annotation && *at_ == '"' && at_[-1] == '=') at_ = lastOfQuotedValue(at_);
    if (atEnd()) fail("unclosed", start, "A comment opens with [ and never closes");
    depth += static_cast<int>(*at_ == '[') - static_cast<int>(*at_ == ']');
    ++at_;
  } while (depth > 0);
  if (annotation) annotations_.emplace_back(start + 1, at_ - 1);
}

std::string_view Scanner::readUntil(std::string_view stops) {
  if (const char first = next(); first == '\'' || first == '"') return readQuoted();
  const char* start = at_;
  while (*at_ != '\0' && *at_ != '[' && stops.find(*at_) == std::string_view::npos) ++at_;
  return withoutTrailingBlanks({start, at_});
}

std::string_view Scanner::readQuoted() {
  const char* start = at_;
  const char quote = *at_++;
  const char* stop = at_;
  while (*stop != quote && static_cast<unsigned char>(*stop) >= ' ') ++stop;
  const std::string_view plain(at_, stop);
  at_ = stop;
  if (*stop == quote && stop[1] != quote) {
    ++at_;
    return plain;
  }
  labelBuffer_ = plain;
  for (;; ++at_) {
    if (*at_ == '\0') fail("unclosed", start, "A quoted name opens and never closes");
    if (*at_ == quote) {
      if (*++at_ != quote) return labelBuffer_;
    }
    if (!isLineBreak(*at_)) labelBuffer_ += *at_;
  }
}

// Some programs wrap lines at a fixed width, in the middle of names and numbers.
std::string_view Scanner::readBare(std::string& buffer) {
  const char* start = at_;
  at_ = endOfBareText(at_);
  std::string_view text(start, at_);
  if (isLineBreak(*at_) || *at_ == '#') {
    buffer = text;
    while (isLineBreak(*at_) || *at_ == '#') {
      sawHash_ = sawHash_ || *at_ == '#';
      start = *at_ == '#' ? at_ : at_ + 1;
      at_ = endOfBareText(at_ + 1);
      buffer.append(start, at_);
    }
    text = buffer;
  }
  return withoutTrailingBlanks(text);
}

// Nearly all lengths are a few digits around a point. Up to fifteen digits, they and the power of
// ten are exact as doubles, so one division rounds correctly (Clinger 1990).
std::optional<double> Scanner::readLength(std::string_view owner) {
  std::uint64_t digits = 0;
  const char* point = addDigits(at_, digits);
  if (*point == '.' && point != at_) {
    const char* end = addDigits(point + 1, digits);
    if (end - at_ <= std::ssize(powersOfTen) && (*end == ',' || *end == ')')) {
      at_ = end;
      return static_cast<double>(static_cast<std::int64_t>(digits)) / powersOfTen[end - point - 1];
    }
  } else if (point != at_ && point - at_ < std::ssize(powersOfTen) &&
             (*point == ')' || (*point == ',' && !isDigit(point[1])))) {
    at_ = point;
    return static_cast<double>(static_cast<std::int64_t>(digits));
  }
  return readAnyLength(owner);
}

[[gnu::noinline]] std::optional<double> Scanner::readAnyLength(std::string_view owner) {
  constexpr auto format =
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus;
  next();
  const char* start = at_;
  double length = 0;
  at_ = fast_float::from_chars(at_, end_, length, format).ptr;
  if (at_ == start || !endsNode(*at_) || !(std::abs(length) < longestBranch)) {
    at_ = start;
    const std::string_view text = readBare(lengthBuffer_);
    if (text.empty()) return std::nullopt;
    const char* textStart = &text.front();
    const char* textEnd = textStart + text.size();
    const bool whole = fast_float::from_chars(textStart, textEnd, length, format).ptr == textEnd;
    if (text == "NA" || (whole && std::isnan(length))) return std::nullopt;
    if (!whole || std::abs(length) >= longestBranch) {
      fail("bad-length", start,
           concat("The branch length ", inQuotes(text),
                  owner.empty() ? "" : concat(" (of ", inQuotes(owner), ")"),
                  whole ? " is too large" : " is not a number"));
    }
  }
  if (*at_ == ',' && isDigit(at_[1])) refuseDecimalComma(start);
  return length;
}

// "A:0,12" is valid Newick for two tips, the second named 12, but nobody means that.
void Scanner::refuseDecimalComma(const char* length) {
  const char* comma = at_;
  if (std::find(length, comma, '.') != comma) return;
  double fraction = 0;
  const char* digitsEnd = fast_float::from_chars(comma + 1, end_, fraction).ptr;
  const std::size_t annotationCount = annotations_.size();
  at_ = digitsEnd;
  if (endsNode(next())) {
    fail("decimal-comma", length,
         concat("Branch lengths appear to use a decimal comma, as in ",
                inQuotes({length, digitsEnd})),
         "Write them with a decimal point.");
  }
  at_ = comma;
  annotations_.resize(annotationCount);
}

void Scanner::refuseCommaInSupport(std::string_view label) const {
  if (label.empty() || !isDigit(at_[-1]) || !isDigit(at_[1])) return;
  const char* digitsEnd = std::find_if_not(at_ + 1, end_, isDigit);
  if (*digitsEnd != ':' || !std::ranges::all_of(label, isDigit)) return;
  fail("decimal-comma", at_,
       concat("Support values appear to use a decimal comma, as in ",
              inQuotes(concat(label, std::string_view(at_, digitsEnd)))),
       "Write them with a decimal point.");
}

void Scanner::fail(const char* code, const char* place, std::string_view cause,
                   std::string_view advice) const {
  std::int64_t line = 1;
  std::int64_t column = 1;
  for (const char* at = begin_; at < place; ++at) {
    if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
      ++line;
      column = 1;
    } else if (!continuesCharacter(*at)) {
      ++column;
    }
  }
  throw InputError(Fault(code, {{"line", line}, {"column", column}}), cause, ", at line ",
                   std::to_string(line), " column ", std::to_string(column),
                   advice.empty() ? "." : ". ", advice);
}

}  // namespace phylodpp
