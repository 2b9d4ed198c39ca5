#include "core/tree/distinct_names.hpp"

#include <algorithm>
#include <bit>

#include "core/base/short_calls.hpp"
#include "core/base/text.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

struct HashedTip {
  std::uint32_t hash;
  TipIndex tip;
};

// Drops most tips whose hash is unique. Two bits for each slot (seen, seen again) fit in the
// processor's cache, which a hash table of the names would not.
void keepCollisions(std::vector<HashedTip>& tips, std::uint32_t multiplier) {
  const int bits = std::bit_width(tips.size()) + 2;
  std::vector<std::uint8_t> marks(std::size_t{1} << (bits - 2));
  const auto slotAt = [&](std::size_t at) { return (tips[at].hash * multiplier) >> (32 - bits); };
  forEachIn(0, std::ssize(tips), [&](std::size_t at) {
    const std::uint32_t slot = slotAt(at);
    const unsigned seen = 1U << (slot % 4);
    marks[slot / 4] |= seen | (marks[slot / 4] & seen) << 4;
  });
  std::size_t kept = 0;
  forEachIn(0, std::ssize(tips), [&](std::size_t at) {
    const std::uint32_t slot = slotAt(at);
    tips[kept] = tips[at];
    kept += (marks[slot / 4] >> (4 + slot % 4)) & 1;
  });
  tips.resize(kept);
}

std::vector<TipIndex> tipsWithoutOwnName(const Tree& tree) {
  std::vector<TipIndex> found;
  std::vector<HashedTip> suspects;
  suspects.reserve(tree.tipCount());
  forEachIn(0, tree.tipCount(), [&](TipIndex tip) {
    const std::string_view name = tree.tipName(tip);
    if (name.empty()) {
      found.push_back(tip);
    } else {
      suspects.push_back({quickHash(name), tip});
    }
  });
  for (const std::uint32_t multiplier : {1U, 0x9e3779b1U, 0x85ebca6bU, 0xc2b2ae35U}) {
    keepCollisions(suspects, multiplier);
  }
  const auto before = [&](HashedTip first, HashedTip second) {
    if (first.hash != second.hash) return first.hash < second.hash;
    return tree.tipName(first.tip) < tree.tipName(second.tip);
  };
  std::ranges::sort(suspects, before);
  for (std::size_t at = 0; at < suspects.size(); ++at) {
    if ((at > 0 && !before(suspects[at - 1], suspects[at])) ||
        (at + 1 < suspects.size() && !before(suspects[at], suspects[at + 1]))) {
      found.push_back(suspects[at].tip);
    }
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

DistinctNames::DistinctNames(const Tree& tree) : numbered_(tipsWithoutOwnName(tree)) {
  for (bool mimicked = !numbered_.empty(); mimicked;) {
    mimicked = false;
    forEachIn(0, tree.tipCount(),
              [&](TipIndex tip) { mimicked = mimicked || findNumbered(tree, tree.tipName(tip)); });
    if (mimicked) mark_ += '#';
  }
}

std::string DistinctNames::of(const Tree& tree, TipIndex tip) const {
  const std::string_view name = tree.tipName(tip);
  if (!std::ranges::binary_search(numbered_, tip)) return std::string(name);
  return concat(name.empty() ? "unnamed" : name, mark_, std::to_string(tip + 1));
}

std::optional<TipIndex> DistinctNames::findNumbered(const Tree& tree, std::string_view name) const {
  std::size_t digits = name.size();
  while (digits > 0 && isDigit(name[digits - 1])) --digits;
  if (digits == 0 || name[digits - 1] != '#') return {};
  const TipIndex tip = wholeNumber(name.substr(digits)).value_or(0) - 1;
  if (!std::ranges::binary_search(numbered_, tip) || !looselyEqual(of(tree, tip), name)) return {};
  return tip;
}

}  // namespace phylodpp
