#include "core/tree/name_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/base/short_calls.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

constexpr TipIndex noTip = -1;
constexpr std::size_t batchSize = 256;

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

// Text copied from a page may hold them.
std::string withoutNoBreakSpaces(std::string text) {
  constexpr std::string_view space = "\u00a0";
  for (std::size_t at = 0; (at = text.find(space, at)) != std::string::npos;) {
    text.replace(at, space.size(), " ");
  }
  return text;
}

}  // namespace

std::vector<std::int32_t> evenProbe(std::size_t count) {
  std::vector<std::int32_t> probe;
  for (std::size_t at = 0; at < count; at += count / 100 + 1) {
    probe.push_back(static_cast<std::int32_t>(at));
  }
  return probe;
}

NameIndex::NameIndex(const Tree& tree, const DistinctNames& names, NamePart part)
    : tree_(&tree),
      names_(&names),
      part_(std::move(part)),
      slots_(std::bit_ceil(std::size_t{2} * tree.tipCount()), {0, noTip}),
      nextAlike_(tree.tipCount()) {
  // Hashing first leaves a loop so short that its cache misses overlap.
  std::vector<std::uint32_t> hashes(tree.tipCount());
  forEachIn(0, tree.tipCount(), [&](TipIndex tip) { hashes[tip] = looseHash(keyOf(tip)); });
  forEachBackIn(0, tree.tipCount(), [&](TipIndex tip) {
    Slot& slot = slots_[slotOf(hashes[tip], [&] { return keyOf(tip); })];
    nextAlike_[tip] = std::exchange(slot, {hashes[tip], tip}).tip;
  });
}

template <typename Key>
std::size_t NameIndex::slotOf(std::uint32_t hash, Key key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].tip != noTip &&
         (slots_[at].hash != hash || !looselyEqual(keyOf(slots_[at].tip), key()))) {
    at = (at + 1) & mask;
  }
  return at;
}

std::vector<TipIndex> NameIndex::findAsWritten(std::string_view name) const {
  const std::string_view key = trimmed(name);
  if (name.empty() || (key.empty() && !part_.isWhole())) return {};
  std::vector<TipIndex> exact;
  std::vector<TipIndex> alike;
  const Slot& slot = slots_[slotOf(looseHash(key), [&] { return key; })];
  for (TipIndex tip = slot.tip; tip != noTip; tip = nextAlike_[tip]) {
    (tree_->tipName(tip) == name ? exact : alike).push_back(tip);
  }
  if (!exact.empty()) return exact;
  if (const auto tip = names_->findNumbered(*tree_, name)) return {*tip};
  const auto differs = [&](TipIndex tip) {
    return tree_->tipName(tip) != tree_->tipName(alike[0]);
  };
  if (std::ranges::any_of(alike, differs)) return {};
  return alike;
}

std::vector<TipIndex> NameIndex::findUnquoted(std::string_view name) const {
  std::vector<TipIndex> tips = findAsWritten(name);
  const bool quoted = name.starts_with('\'') || name.starts_with('"');
  return tips.empty() && quoted ? findAsWritten(unquoted(name)) : tips;
}

std::vector<TipIndex> NameIndex::find(std::string_view name) const {
  std::vector<TipIndex> tips = findUnquoted(name);
  for (const Spelling spelling : {Spelling::composed, Spelling::decomposed}) {
    if (!tips.empty() || isAscii(name)) break;
    tips = findUnquoted(withoutNoBreakSpaces(respelled(name, spelling)));
  }
  return tips;
}

// A look-up is a chain of cache misses. Taking each step for a whole batch lets them overlap.
void NameIndex::addMatches(std::span<const std::string_view> names, NameMatches& matches) const {
  std::array<std::uint32_t, batchSize> hashes{};
  std::array<Slot, batchSize> slots{};
  std::array<NodeId, batchSize> nodes{};
  std::array<std::string_view, batchSize> labels;
  const std::size_t count = names.size();
  for (std::size_t at = 0; at < count; ++at) hashes[at] = looseHash(names[at]);
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = 0; at < count; ++at) slots[at] = slots_[hashes[at] & mask];
  for (std::size_t at = 0; at < count; ++at) {
    for (std::size_t next = 1; slots[at].tip != noTip && slots[at].hash != hashes[at]; ++next) {
      slots[at] = slots_[(hashes[at] + next) & mask];
    }
  }
  for (std::size_t at = 0; at < count; ++at) {
    const TipIndex tip = std::max(slots[at].tip, 0);
    nodes[at] = nextAlike_[tip] == noTip ? tree_->tipNode(tip) : rootNode;
  }
  for (std::size_t at = 0; at < count; ++at) labels[at] = tree_->label(nodes[at]);
  for (std::size_t at = 0; at < count; ++at) {
    const bool isOnlyTip = slots[at].tip != noTip && nodes[at] != rootNode;
    if (isOnlyTip && !names[at].empty() && labels[at] == names[at]) {
      matches.tips.push_back(slots[at].tip);
    } else {
      for (const TipIndex tip : find(names[at])) matches.tips.push_back(tip);
    }
    matches.starts.push_back(static_cast<std::int32_t>(matches.tips.size()));
  }
}

NameMatches NameIndex::findEach(std::span<const std::string_view> names) const {
  NameMatches matches{{0}, {}, {}};
  matches.starts.reserve(names.size() + 1);
  matches.tips.reserve(names.size());
  for (std::size_t at = 0; at < names.size(); at += batchSize) {
    addMatches(names.subspan(at, std::min(batchSize, names.size() - at)), matches);
  }
  return matches;
}

const std::vector<NameIndex>& NameIndex::byParts() const {
  if (std::exchange(hasParts_, true)) return byParts_;
  std::vector<std::string_view> probe;
  for (const TipIndex tip : evenProbe(tree_->tipCount())) probe.push_back(tree_->tipName(tip));
  for (const NamePart& part : commonParts(probe)) {
    std::vector<std::string_view> keys;
    for (const std::string_view name : probe) {
      if (std::ranges::find(keys, part.of(name)) == keys.end()) keys.push_back(part.of(name));
    }
    if (2 * keys.size() > probe.size()) byParts_.emplace_back(*tree_, *names_, part);
  }
  return byParts_;
}

}  // namespace phylodpp
