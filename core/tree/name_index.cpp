#include "core/tree/name_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr TipIndex noTip = -1;

// A lone apostrophe in front is what keeps "=name" from being a formula in a spreadsheet.
std::string unquoted(std::string_view name) {
  const char quote = name.front();
  name.remove_prefix(1);
  if (!name.ends_with(quote)) return std::string(name);
  std::string inside;
  for (std::size_t at = 0; at + 1 < name.size(); at += name[at] == quote ? 2 : 1)
    inside += name[at];
  return inside;
}

}  // namespace

NameIndex::NameIndex(const Tree& tree, const DistinctNames& names)
    : tree_(tree),
      names_(names),
      slots_(std::bit_ceil(std::size_t{2} * tree.tipCount()), noTip),
      nextAlike_(tree.tipCount()) {
  for (TipIndex tip = tree.tipCount() - 1; tip >= 0; --tip) {
    nextAlike_[tip] = std::exchange(slots_[slotOf(tree.tipName(tip))], tip);
  }
}

std::size_t NameIndex::slotOf(std::string_view name) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = looseHash(name) & mask;
  while (slots_[slot] != noTip && !looselyEqual(tree_.tipName(slots_[slot]), name)) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

std::vector<TipIndex> NameIndex::findAsWritten(std::string_view name) const {
  if (name.empty()) return {};
  std::vector<TipIndex> exact;
  std::vector<TipIndex> alike;
  for (TipIndex tip = slots_[slotOf(name)]; tip != noTip; tip = nextAlike_[tip]) {
    (tree_.tipName(tip) == name ? exact : alike).push_back(tip);
  }
  if (!exact.empty()) return exact;
  if (const auto tip = names_.findNumbered(tree_, name)) return {*tip};
  const auto differs = [&](TipIndex tip) { return tree_.tipName(tip) != tree_.tipName(alike[0]); };
  if (std::ranges::any_of(alike, differs)) return {};
  return alike;
}

std::vector<TipIndex> NameIndex::find(std::string_view name) const {
  std::vector<TipIndex> tips = findAsWritten(name);
  const bool quoted = name.starts_with('\'') || name.starts_with('"');
  return tips.empty() && quoted ? findAsWritten(unquoted(name)) : tips;
}

}  // namespace phylodpp
