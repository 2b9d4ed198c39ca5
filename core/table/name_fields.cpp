#include "core/table/name_fields.hpp"

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/table/wording.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

// The first that occurs divides first. The weak ones are also found inside titles, so they divide
// only a pattern that has no other.
constexpr std::string_view separators = "|;@~#=:,/";
constexpr std::string_view weakSeparators = "_-. ";

// Takes one of the parts of a text.
struct Cut {
  char separator;
  std::int32_t titles;  // how many parts the pattern has here, besides a star
  bool hasStar;
  std::int32_t index;  // negative counts from the end

  std::optional<std::string_view> of(std::string_view text) const {
    const auto parts = static_cast<std::int32_t>(std::ranges::count(text, separator)) + 1;
    if (hasStar ? parts < titles : parts != titles) return std::nullopt;
    for (std::int32_t skip = index < 0 ? parts + index : index; skip > 0; --skip) {
      text.remove_prefix(text.find(separator) + 1);
    }
    return text.substr(0, text.find(separator));
  }
};

struct Field {
  std::string title;
  std::vector<Cut> cuts;

  std::optional<std::string_view> of(std::string_view name) const {
    std::optional<std::string_view> part = name;
    for (const Cut& cut : cuts) part = part ? cut.of(*part) : part;
    return part;
  }
};

template <typename... Parts>
[[noreturn]] void refuse(std::string_view pattern, const Parts&... fault) {
  throw InputError(Fault("bad-name-fields", {{"nameFields", pattern}}), "The name fields ",
                   inQuotes(pattern), ' ', fault...);
}

// The fields within `whole`, whose title still holds the separator.
void divide(const Field& whole, char separator, std::vector<Field>& fields) {
  std::vector<std::string_view> titles;
  for (std::string_view rest = whole.title;; rest.remove_prefix(rest.find(separator) + 1)) {
    titles.push_back(trimmed(rest.substr(0, rest.find(separator))));
    if (rest.find(separator) == std::string_view::npos) break;
  }
  const auto count = static_cast<std::int32_t>(titles.size());
  const auto stars = static_cast<std::int32_t>(std::ranges::count(titles, "*"));
  if (stars > 1) refuse(whole.title, "have more than one *, so the parts cannot be told apart.");
  const auto star = std::ranges::find(titles, "*") - titles.begin();
  for (std::int32_t at = 0; at < count; ++at) {
    if (titles[at].empty() || at == star) continue;
    fields.push_back({std::string(titles[at]), whole.cuts});
    fields.back().cuts.push_back(
        {separator, count - stars, stars > 0, at < star ? at : at - count});
  }
}

std::vector<Field> fieldsOf(std::string_view pattern) {
  std::vector<Field> fields = {{std::string(pattern), {}}};
  const bool isWeak = pattern.find_first_of(separators) == std::string_view::npos;
  for (const char separator : isWeak ? weakSeparators : separators) {
    if (pattern.find(separator) == std::string_view::npos) continue;
    for (const Field& field : std::exchange(fields, {})) {
      if (field.title.find(separator) == std::string::npos) {
        fields.push_back(field);
      } else {
        divide(field, separator, fields);
      }
    }
    if (isWeak) break;
  }
  if (fields.empty() || fields[0].cuts.empty()) {
    refuse(pattern, "must be written like a name, as in \"strain|accession|date\".");
  }
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    if (std::ranges::find(fields, field->title, &Field::title) != field) {
      refuse(pattern, "have the title ", inQuotes(field->title), " twice.");
    }
  }
  return fields;
}

}  // namespace

std::vector<Column> nameFieldColumns(const Tree& tree, std::string_view fields,
                                     std::vector<std::string>& notices) {
  const std::vector<Field> parsed = fieldsOf(fields);
  TipIndex misfits = 0;
  TipIndex example = 0;
  forEachBackIn(0, tree.tipCount(), [&](TipIndex tip) {
    const std::string_view name = tree.tipName(tip);
    const auto fits = [&](const Field& field) { return field.of(name).has_value(); };
    if (std::ranges::all_of(parsed, fits)) return;
    ++misfits;
    example = tip;
  });
  if (misfits == tree.tipCount()) {
    refuse(fields, "fit no tip's name, such as ", inQuotesWhole(tree.tipName(0)),
           ". Give a title for each part, or * for any number of parts.");
  }
  if (misfits > 0) {
    notices.push_back(concat(counted(misfits, "name does", "names do"), " not fit ",
                             inQuotes(fields), ", such as ", inQuotesWhole(tree.tipName(example)),
                             ". The fields that cannot be told there are missing."));
  }
  std::vector<Column> columns;
  columns.reserve(parsed.size());
  for (const Field& field : parsed) {
    columns.emplace_back(field.title, [tree, field] {
      const auto text = [tree, field](TipIndex tip) {
        return trimmed(field.of(tree.tipName(tip)).value_or(""));
      };
      return CellSource{tree.tipCount(), text, inOrder(tree.tipCount()), {}};
    });
  }
  return columns;
}

}  // namespace phylodpp
