#include "core/tree/distinct_names.hpp"

#include <algorithm>
#include <bit>

#include "core/base/text.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

struct HashedTip {
  std::uint32_t hash;
  TipIndex tip;
};

// Drops most tips whose hash is unique. Its two bit sets fit in the processor's cache, which a
// hash table of the names would not.
void keepCollisions(std::vector<HashedTip>& tips, std::uint32_t multiplier) {
  const int bits = std::bit_width(tips.size()) + 2;
  std::vector<bool> seen(std::size_t{1} << bits);
  std::vector<bool> seenAgain(seen.size());
  const auto slot = [&](HashedTip each) { return (each.hash * multiplier) >> (32 - bits); };
  for (const HashedTip each : tips) (seen[slot(each)] ? seenAgain : seen)[slot(each)] = true;
  std::erase_if(tips, [&](HashedTip each) { return !seenAgain[slot(each)]; });
}

std::vector<TipIndex> tipsWithoutOwnName(const Tree& tree) {
  std::vector<TipIndex> found;
  std::vector<HashedTip> suspects;
  suspects.reserve(tree.tipCount());
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    const std::string_view name = tree.tipName(tip);
    if (name.empty()) {
      found.push_back(tip);
    } else {
      suspects.push_back({looseHash(name), tip});
    }
  }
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
  for (TipIndex tip = 0; !numbered_.empty() && tip < tree.tipCount();) {
    if (findNumbered(tree, tree.tipName(tip))) {
      mark_ += '#';
      tip = 0;
    } else {
      ++tip;
    }
  }
}

std::string DistinctNames::of(const Tree& tree, TipIndex tip) const {
  const std::string_view name = tree.tipName(tip);
  if (!std::ranges::binary_search(numbered_, tip)) return std::string(name);
  return concat(name.empty() ? "unnamed" : name, mark_, std::to_string(tip + 1));
}

std::optional<TipIndex> DistinctNames::findNumbered(const Tree& tree, std::string_view name) const {
  const TipIndex tip = wholeNumber(name.substr(name.rfind('#') + 1)).value_or(0) - 1;
  if (!std::ranges::binary_search(numbered_, tip) || !looselyEqual(of(tree, tip), name)) return {};
  return tip;
}

}  // namespace phylodpp
