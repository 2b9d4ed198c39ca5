// Parts of the messages about tables and names.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace phylodpp {

// For names that may differ only near their ends, as those of virus strains do.
std::string inQuotesWhole(std::string_view text);

// The first `shown` of `count` items, and how many more there are.
std::string listed(std::size_t count, std::size_t shown,
                   const std::function<std::string(std::size_t)>& item);

}  // namespace phylodpp
