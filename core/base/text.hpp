// Building messages. std::format would add a locale library to every visitor's download.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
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

// A piece of a message. It refers to its text, so it must not outlive the call that it is made for.
class TextPart {
 public:
  TextPart(std::string_view text) : kind_(Kind::text), text_(text) {}
  TextPart(const char* text) : TextPart(std::string_view(text)) {}
  TextPart(const std::string& text) : TextPart(std::string_view(text)) {}
  TextPart(const char& letter) : TextPart(std::string_view(&letter, 1)) {}
  TextPart(double number) : kind_(Kind::number), number_(number) {}
  template <std::integral Count>
    requires(!std::same_as<Count, char>)
  TextPart(Count count) : kind_(Kind::integer), integer_(static_cast<std::int64_t>(count)) {}

  void appendTo(std::string& text) const;

 private:
  enum class Kind { text, number, integer };

  Kind kind_;
  union {
    std::string_view text_;
    double number_;
    std::int64_t integer_;
  };
};

// One function for all messages, where a template for each would add to every visitor's download.
std::string joinParts(std::initializer_list<TextPart> parts);

template <typename... Parts>
std::string concat(const Parts&... parts) {
  return joinParts({TextPart(parts)...});
}

inline bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) >> 6) == 2; }

}  // namespace phylodpp
