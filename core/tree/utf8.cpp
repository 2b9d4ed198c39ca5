#include "core/tree/utf8.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/base/text.hpp"

namespace phylodpp {
namespace {

// 0 if `text` does not start with a whole character in its shortest form.
std::size_t characterLength(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const std::size_t length = std::countl_one(lead);
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!continuesCharacter(byte)) return 0;
    code = (code << 6) | (byte & 0x3f);
  }
  constexpr std::array<std::uint32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const bool isSurrogate = code >= 0xd800 && code < 0xe000;
  return code >= smallest[length] && code <= 0x10ffff && !isSurrogate ? length : 0;
}

[[gnu::noinline]] bool isAscii(std::string_view text) {
  char bits = 0;
  for (const char byte : text) bits |= byte;
  return (bits & 0x80) == 0;
}

}  // namespace

std::size_t validUtf8Length(std::string_view text) {
  constexpr std::size_t blockSize = 1024;
  std::size_t at = 0;
  while (at < text.size()) {
    const std::size_t blockEnd = std::min(text.size(), at + blockSize);
    if (isAscii(text.substr(at, blockSize))) at = blockEnd;
    while (at < blockEnd) {
      const std::size_t length = characterLength(text.substr(at));
      if (length == 0) return at;
      at += length;
    }
  }
  return at;
}

}  // namespace phylodpp
