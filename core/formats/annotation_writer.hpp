#pragma once

#include <string>
#include <string_view>

namespace phylodpp {

// Adds key="value" to `comment`, which is empty or a tip's whole [&...] comment. An empty value is
// left out.
inline void addAnnotation(std::string& comment, std::string_view key, std::string_view value) {
  if (value.empty()) return;
  if (comment.empty())
    comment = "[&";
  else
    comment.back() = ',';
  comment.append(key).append("=\"");
  for (const char byte : value)
    comment.append(byte == '"' ? 2 : 1, byte >= 0 && byte < ' ' ? ' ' : byte);
  comment += "\"]";
}

}  // namespace phylodpp
