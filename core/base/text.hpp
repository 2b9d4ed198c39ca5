// Building messages. std::format would add a locale library to every visitor's download.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace phylodpp {

// The shortest text that reads back as the same number.
void appendNumber(std::string& text, double number);

// "1,234,567"
std::string groupDigits(std::int64_t number);

// "1 tip", "2 tips". Without `plural`, an s is added.
std::string counted(std::int64_t count, std::string_view singular, std::string_view plural = {});

// The user's text in quotation marks, cut short if it is long.
std::string inQuotes(std::string_view text);

inline void appendPart(std::string& text, std::string_view part) { text += part; }
inline void appendPart(std::string& text, char part) { text += part; }
inline void appendPart(std::string& text, double part) { appendNumber(text, part); }
void appendPart(std::string& text, std::integral auto part) { text += groupDigits(part); }

template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (appendPart(text, parts), ...);
  return text;
}

inline bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) >> 6) == 2; }

}  // namespace phylodpp
