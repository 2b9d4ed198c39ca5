#include "core/table/wording.hpp"

#include "core/base/text.hpp"

namespace phylodpp {

std::string inQuotesWhole(std::string_view text) {
  return text.size() <= 200 ? concat('"', text, '"') : inQuotes(text);
}

std::string listed(std::size_t count, std::size_t shown,
                   const std::function<std::string(std::size_t)>& item) {
  std::string text;
  for (std::size_t at = 0; at < count && at < shown; ++at) text += (at > 0 ? ", " : "") + item(at);
  if (count > shown) text += " and " + counted(static_cast<std::int64_t>(count - shown), "other");
  return text;
}

}  // namespace phylodpp
