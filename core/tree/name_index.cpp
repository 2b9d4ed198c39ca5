#include "core/tree/name_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/base/short_calls.hpp"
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
      slots_(std::bit_ceil(std::size_t{2} * tree.tipCount()), {0, noTip}),
      nextAlike_(tree.tipCount()) {
  // Hashing first leaves a loop so short that its cache misses overlap.
  std::vector<std::uint32_t> hashes(tree.tipCount());
  forEachIn(0, tree.tipCount(), [&](TipIndex tip) { hashes[tip] = looseHash(tree.tipName(tip)); });
  forEachBackIn(0, tree.tipCount(), [&](TipIndex tip) {
    Slot& slot = slots_[slotOf(hashes[tip], [&] { return tree.tipName(tip); })];
    nextAlike_[tip] = std::exchange(slot, {hashes[tip], tip}).tip;
  });
}

template <typename Name>
std::size_t NameIndex::slotOf(std::uint32_t hash, Name name) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].tip != noTip &&
         (slots_[at].hash != hash || !looselyEqual(tree_.tipName(slots_[at].tip), name()))) {
    at = (at + 1) & mask;
  }
  return at;
}

std::vector<TipIndex> NameIndex::findAsWritten(std::string_view name) const {
  if (name.empty()) return {};
  std::vector<TipIndex> exact;
  std::vector<TipIndex> alike;
  const Slot& slot = slots_[slotOf(looseHash(name), [&] { return name; })];
  for (TipIndex tip = slot.tip; tip != noTip; tip = nextAlike_[tip]) {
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
