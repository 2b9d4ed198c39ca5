#include "core/base/text.hpp"

#define FMT_HEADER_ONLY
#define FMT_USE_LOCALE 0
#include <fmt/compile.h>

#include <array>

namespace phylodpp {

void appendNumber(std::string& text, double number) {
  std::array<char, 32> digits{};
  // std::to_chars would add 100 kB of tables to every visitor's download.
  text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
}

std::string groupDigits(std::int64_t number) {
  std::string text = std::to_string(number);
  const int sign = number < 0 ? 1 : 0;
  for (int at = static_cast<int>(text.size()) - 3; at > sign; at -= 3) text.insert(at, ",");
  return text;
}

void TextPart::appendTo(std::string& text) const {
  if (kind_ == Kind::text) text += text_;
  if (kind_ == Kind::number) appendNumber(text, number_);
  if (kind_ == Kind::integer) text += groupDigits(integer_);
}

std::string joinParts(std::initializer_list<TextPart> parts) {
  std::string text;
  for (const TextPart& part : parts) part.appendTo(text);
  return text;
}

std::string counted(std::int64_t count, std::string_view singular, std::string_view plural) {
  if (count == 1) return concat("1 ", singular);
  return plural.empty() ? concat(count, ' ', singular, 's') : concat(count, ' ', plural);
}

std::string inQuotes(std::string_view text) {
  std::size_t shown = 60;
  if (text.size() <= shown) return concat('"', text, '"');
  while (shown > 0 && continuesCharacter(text[shown])) --shown;
  return concat('"', text.substr(0, shown), "...\"");
}

}  // namespace phylodpp
