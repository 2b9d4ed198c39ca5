// Comparing names that people and programs have spelled in different ways.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

inline bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
inline bool isLower(char byte) { return byte >= 'a' && byte <= 'z'; }
inline char lowerCase(char byte) { return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte; }

// Up to nine digits and nothing else.
std::optional<std::int32_t> wholeNumber(std::string_view text);

// Equal, with space and underscore counting as one character.
bool looselyEqual(std::string_view first, std::string_view second);
// The same for names that are loosely equal.
std::uint32_t looseHash(std::string_view name);

// Quicker, for texts that must be exactly equal.
std::uint32_t quickHash(std::string_view name);

// These two know the cases of A to Z only.
bool equalInAnyCase(std::string_view first, std::string_view second);
bool containsInAnyCase(std::string_view text, std::string_view part);

// Without the white space around it, no-break spaces and the rest of Unicode's included.
std::string_view trimmed(std::string_view text);

bool isAscii(std::string_view text);

// An accented letter has two encodings: one character (NFC), or a letter and an accent (NFD).
enum class Spelling : std::uint8_t { composed, decomposed, lowerCase };

// Unicode's tables are large, so the program around the core lends its own. Until it does, text
// stays as it is. They are asked only about text that is not ASCII.
using Respeller = std::string (*)(std::string_view text, Spelling spelling);
void useUnicodeTables(Respeller respeller);
std::string respelled(std::string_view text, Spelling spelling);

// Up to three labels of `nodes` that `name` may have meant, the nearest first.
std::vector<std::string> nearMisses(const Tree& tree, std::span<const NodeId> nodes,
                                    std::string_view name);

}  // namespace phylodpp
