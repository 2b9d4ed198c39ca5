#include "core/tree/spelling.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace phylodpp {
namespace {

constexpr int mostEdits = 2;
constexpr std::size_t mostSuggestions = 3;

constexpr std::array<std::string_view, 25> spaces = {
    " ",      "\t",     "\n",     "\v",     "\f",     "\r",     "\u00a0", "\u1680", "\u2000",
    "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007", "\u2008", "\u2009",
    "\u200a", "\u2028", "\u2029", "\u202f", "\u205f", "\u3000", "\ufeff"};

Respeller unicodeRespeller = nullptr;

char loose(char byte) { return byte == ' ' ? '_' : byte; }

// Tree builders replace punctuation, and people forget capitals.
char plain(char byte) {
  byte = lowerCase(byte);
  return isDigit(byte) || (byte >= 'a' && byte <= 'z') || (byte & 0x80) != 0 ? byte : '_';
}

// The edit distance of the plain spellings, or more than `limit`. For each diagonal of the usual
// table it keeps only how far so many edits reach (Ukkonen 1985).
int editsBetween(std::string_view first, std::string_view second, int limit) {
  const auto rows = static_cast<int>(first.size());
  const auto columns = static_cast<int>(second.size());
  if (std::abs(rows - columns) > limit) return limit + 1;
  constexpr int middle = mostEdits + 1;
  std::array<int, 2 * middle + 1> reach{};
  reach.fill(-2);
  reach[middle] = -1;
  for (int edits = 0; edits <= limit; ++edits) {
    const auto before = reach;
    for (int shift = -std::min(edits, rows); shift <= std::min(edits, columns); ++shift) {
      const int at = middle + shift;
      const int last = std::min(rows, columns - shift);
      int row = std::min(last, std::max({before[at] + 1, before[at - 1], before[at + 1] + 1}));
      while (row < last && plain(first[row]) == plain(second[row + shift])) ++row;
      if (row == rows && row + shift == columns) return edits;
      reach[at] = row;
    }
  }
  return limit + 1;
}

// An accession and the same with more fields after it.
bool startsWithWords(std::string_view text, std::string_view words) {
  return !words.empty() && text.size() > words.size() && plain(text[words.size()]) == '_' &&
         std::ranges::equal(text.substr(0, words.size()), words, {}, plain, plain);
}

}  // namespace

std::optional<std::int32_t> wholeNumber(std::string_view text) {
  if (text.empty() || text.size() > 9 || !std::ranges::all_of(text, isDigit)) return std::nullopt;
  std::int32_t number = 0;
  for (const char digit : text) number = 10 * number + (digit - '0');
  return number;
}

bool looselyEqual(std::string_view first, std::string_view second) {
  return std::ranges::equal(first, second, {}, loose, loose);
}

std::uint32_t looseHash(std::string_view name) {
  std::uint64_t hash = 0;
  for (const char byte : name) {
    hash = (hash ^ static_cast<std::uint8_t>(loose(byte))) * 0x9e3779b97f4a7c15;
  }
  return ((hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15) >> 32;
}

// Eight bytes at a time. The last eight may overlap those before.
std::uint32_t quickHash(std::string_view name) {
  std::uint64_t word = 0;
  if (name.size() < sizeof word) return looseHash(name);
  std::uint64_t hash = name.size();
  for (std::size_t at = 0; at < name.size(); at += sizeof word) {
    std::memcpy(&word, &name[std::min(at, name.size() - sizeof word)], sizeof word);
    hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 32);
  }
  return (hash * 0x9e3779b97f4a7c15) >> 32;
}

bool equalInAnyCase(std::string_view first, std::string_view second) {
  return std::ranges::equal(first, second, {}, lowerCase, lowerCase);
}

bool containsInAnyCase(std::string_view text, std::string_view part) {
  return !std::ranges::search(text, part, {}, lowerCase, lowerCase).empty();
}

std::string_view trimmed(std::string_view text) {
  // Most text starts and ends in a plain letter or digit.
  const auto isPlain = [](char byte) { return static_cast<signed char>(byte) > ' '; };
  while (!text.empty() && !(isPlain(text.front()) && isPlain(text.back()))) {
    const std::size_t before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
    if (text.size() == before) break;
  }
  return text;
}

void useUnicodeTables(Respeller respeller) { unicodeRespeller = respeller; }

std::string respelled(std::string_view text, Spelling spelling) {
  if (unicodeRespeller == nullptr || isAscii(text)) return std::string(text);
  return unicodeRespeller(text, spelling);
}

bool isAscii(std::string_view text) {
  return std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
}

std::vector<std::string> nearMisses(const Tree& tree, std::span<const NodeId> nodes,
                                    std::string_view name) {
  const int limit = std::min(mostEdits, static_cast<int>(name.size() / 3));
  std::array<std::vector<std::string>, mostEdits + 2> byEdits;
  for (const NodeId node : nodes) {
    const std::string_view label = tree.label(node);
    const int edits = editsBetween(name, label, limit);
    if (edits > limit && !startsWithWords(label, name) && !startsWithWords(name, label)) continue;
    std::vector<std::string>& found = byEdits[edits];
    if (found.size() < mostSuggestions && std::ranges::find(found, label) == found.end()) {
      if (!label.empty()) found.emplace_back(label);
    }
  }
  for (std::vector<std::string>& found : byEdits) {
    if (!found.empty()) return std::move(found);
  }
  return {};
}

}  // namespace phylodpp
