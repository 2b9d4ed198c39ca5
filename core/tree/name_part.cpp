#include "core/tree/name_part.hpp"

#include <algorithm>

#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr int mostFields = 6;
// RS_ and GB_ are two. More would be genera, or other text that tells the names apart.
constexpr std::size_t mostPrefixes = 2;

// The commonest starts of the texts up to `end`, if together they cover most of `total` names.
std::vector<std::string> commonPrefixes(std::span<const std::string_view> texts, char end,
                                        std::size_t total) {
  std::vector<std::string_view> starts;
  for (const std::string_view text : texts) {
    const std::size_t at = text.find(end);
    if (at != std::string_view::npos) starts.push_back(text.substr(0, at + 1));
  }
  std::vector<std::string> prefixes;
  std::size_t covered = 0;
  while (!starts.empty() && prefixes.size() < mostPrefixes) {
    const auto count = [&](std::string_view start) { return std::ranges::count(starts, start); };
    prefixes.emplace_back(std::ranges::max(starts, {}, count));
    covered += std::erase(starts, prefixes.back());
  }
  if (2 * covered <= total) prefixes.clear();
  return prefixes;
}

}  // namespace

std::string_view NamePart::of(std::string_view name) const {
  if (isWhole()) return trimmed(name);
  if (field != whole) {
    if (name.find('|') == std::string_view::npos) return {};
    for (int skipped = 0; skipped < field; ++skipped) {
      const std::size_t bar = name.find('|');
      if (bar == std::string_view::npos) return {};
      name.remove_prefix(bar + 1);
    }
    name = name.substr(0, name.find('|'));
  }
  if (!prefixes.empty()) {
    const auto prefix =
        std::ranges::find_if(prefixes, [&](auto& each) { return name.starts_with(each); });
    if (prefix == prefixes.end()) return {};
    name.remove_prefix(prefix->size());
  }
  const bool isNumberOrDate = name.find_first_not_of("0123456789X-/. ") == std::string_view::npos;
  return isNumberOrDate ? std::string_view() : trimmed(name);
}

std::vector<NamePart> commonParts(std::span<const std::string_view> names) {
  std::vector<NamePart> parts;
  for (int field = NamePart::whole; field < mostFields; ++field) {
    const NamePart plain{field, {}};
    std::vector<std::string_view> texts;
    for (const std::string_view name : names) {
      if (!plain.of(name).empty()) texts.push_back(plain.of(name));
    }
    if (2 * texts.size() <= names.size()) continue;
    if (!plain.isWhole()) parts.push_back(plain);
    for (const char end : {'_', '/', ':'}) {
      std::vector<std::string> prefixes = commonPrefixes(texts, end, names.size());
      if (!prefixes.empty()) parts.push_back({field, std::move(prefixes)});
    }
  }
  return parts;
}

}  // namespace phylodpp
