#include "core/formats/annotations.hpp"

#include <unordered_map>

namespace phylodpp {
namespace {

// Takes a key or a value off the front of `text`, and leaves the stop that ends it.
std::string takeField(std::string_view& text, std::string_view stops) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  std::string field;
  std::size_t at = 0;
  if (text.starts_with('"') || text.starts_with('\'')) {
    for (at = 1; at < text.size(); field += text[at++]) {
      if (text[at] != text[0]) continue;
      if (!text.substr(++at).starts_with(text.substr(0, 1))) break;
    }
  }
  for (int depth = 0; at < text.size(); field += text[at++]) {
    if (depth <= 0 && stops.find(text[at]) != std::string_view::npos) break;
    depth += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
  }
  text.remove_prefix(at);
  while (field.ends_with(' ')) field.pop_back();
  std::erase(field, '\0');
  return field;
}

}  // namespace

TipAnnotations TipAnnotations::slice(TipIndex first, TipIndex count) const {
  TipAnnotations part;
  for (const auto& [tip, text] : comments_) {
    if (tip >= first && tip < first + count) part.comments_.push_back({tip - first, text});
  }
  return part;
}

AnnotationTable TipAnnotations::table() const {
  constexpr std::string_view nhxMark = "&&NHX";
  AnnotationTable table;
  std::unordered_map<std::string, std::int32_t> columnOfKey;
  for (const auto& [tip, text] : comments_) {
    const bool isNhx = text.starts_with(nhxMark);
    const std::string_view keyStops = isNhx ? "=:" : "=,";
    std::string_view rest = std::string_view(text).substr(isNhx ? nhxMark.size() : 0);
    while (!rest.empty()) {
      rest.remove_prefix(1);
      const std::string key = takeField(rest, keyStops);
      if (!rest.starts_with('=')) continue;
      rest.remove_prefix(1);
      const auto [entry, isNew] = columnOfKey.try_emplace(key, table.columns.size());
      if (isNew) table.columns.push_back(key);
      table.cellTips.push_back(tip);
      table.cellColumns.push_back(entry->second);
      table.cellValues += takeField(rest, keyStops.substr(1));
      table.cellValues += '\0';
    }
  }
  return table;
}

}  // namespace phylodpp
