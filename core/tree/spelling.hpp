// Comparing names that people and programs have spelled in different ways.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

inline bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
inline char lowerCase(char byte) { return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte; }

// Up to nine digits and nothing else.
std::optional<std::int32_t> wholeNumber(std::string_view text);

// Equal, with space and underscore counting as one character.
bool looselyEqual(std::string_view first, std::string_view second);
// The same for names that are loosely equal.
std::uint32_t looseHash(std::string_view name);

// Up to three labels of `nodes` that `name` may have meant, the nearest first.
std::vector<std::string> nearMisses(const Tree& tree, std::span<const NodeId> nodes,
                                    std::string_view name);

}  // namespace phylodpp
