#include "core/table/name_matching.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/table/dictionary.hpp"
#include "core/table/wording.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

// Each search for near misses reads every name in the tree.
constexpr std::size_t mostSearches = 5;

std::string describe(const NamePart& part, std::string_view whose) {
  const auto prefix = [&](std::size_t at) { return inQuotes(part.prefixes[at]); };
  std::string text;
  if (part.field != NamePart::whole) text = concat("by field ", part.field + 1, " of ", whose);
  if (part.prefixes.empty()) return text;
  text += text.empty() ? concat("without the start of ", whose, ", ") : ", without its start, ";
  return text + prefix(0) + (part.prefixes.size() > 1 ? " or " + prefix(1) : "");
}

// Looks for the best way to match by parts the names that found no tip as they are.
class PartSearch {
 public:
  PartSearch(const NameIndex& index, std::span<const std::string_view> names,
             const NameMatches& direct)
      : index_(index), names_(names), direct_(direct), best_(direct) {
    isTaken_.resize(index.tree().tipCount());
    for (const TipIndex tip : direct.tips) isTaken_[tip] = true;
    // A few names that happen to fit must not be taken for a rule.
    mostGained_ = distinctTips(direct);
  }

  NameMatches run() && {
    std::vector<std::string_view> probe;
    for (const std::int32_t at : evenProbe(names_.size())) probe.push_back(names_[at]);
    for (const NamePart& part : commonParts(probe)) {
      std::vector<std::string_view> keys;
      for (const std::string_view name : names_) keys.push_back(part.of(name));
      consider(index_.findEach(keys), describe(part, "the file's names"));
    }
    for (const NameIndex& byPart : index_.byParts()) {
      consider(byPart.findEach(names_), describe(byPart.part(), "the tips' names"));
    }
    if (isAmbiguous_) return direct_;
    return std::move(best_);
  }

 private:
  void consider(const NameMatches& byPart, std::string_view how) {
    NameMatches merged{{0}, {}, {}};
    std::optional<std::size_t> example;
    for (std::size_t at = 0; at < names_.size(); ++at) {
      std::span<const TipIndex> tips = direct_.of(at);
      if (tips.empty() && !byPart.of(at).empty() && !isTaken_[byPart.of(at)[0]]) {
        tips = byPart.of(at);
        example = example.value_or(at);
      }
      merged.tips.insert(merged.tips.end(), tips.begin(), tips.end());
      merged.starts.push_back(static_cast<std::int32_t>(merged.tips.size()));
    }
    if (!example) return;
    const std::int32_t gained = distinctTips(merged) - distinctTips(direct_);
    if (gained == mostGained_ && !best_.notices.empty()) {
      isAmbiguous_ |= merged.starts != best_.starts || merged.tips != best_.tips;
    }
    if (gained <= mostGained_) return;
    merged.notices.push_back(
        concat("Names were matched ", how, ": ", inQuotesWhole(names_[*example]), " is the tip ",
               inQuotesWhole(index_.tree().tipName(merged.of(*example)[0])), '.'));
    best_ = std::move(merged);
    mostGained_ = gained;
    isAmbiguous_ = false;
  }

  const NameIndex& index_;
  std::span<const std::string_view> names_;
  const NameMatches& direct_;
  std::vector<bool> isTaken_;
  NameMatches best_;
  std::int32_t mostGained_;
  bool isAmbiguous_ = false;
};

}  // namespace

std::int32_t distinctTips(const NameMatches& matches) {
  if (matches.tips.empty()) return 0;
  std::vector<bool> isNamed(std::ranges::max(matches.tips) + 1);
  std::int32_t count = 0;
  for (std::size_t name = 0; name + 1 < matches.starts.size(); ++name) {
    if (matches.of(name).empty() || isNamed[matches.of(name)[0]]) continue;
    isNamed[matches.of(name)[0]] = true;
    ++count;
  }
  return count;
}

NameMatches matchEachName(const NameIndex& index, std::span<const std::string_view> names) {
  NameMatches direct = index.findEach(names);
  const std::size_t possible = std::min<std::size_t>(names.size(), index.tree().tipCount());
  if (2 * direct.tips.size() >= possible) return direct;
  return PartSearch(index, names, direct).run();
}

MatchedNames matchNames(const NameIndex& index, std::span<const std::string> names) {
  Dictionary seen;
  std::vector<std::string_view> distinct;
  for (const std::string& name : names) {
    if (seen.add(name) == std::ssize(distinct)) distinct.emplace_back(name);
  }
  NameMatches matches = matchEachName(index, distinct);
  MatchedNames matched{matches.tips, {}, std::move(matches.notices)};
  std::ranges::sort(matched.tips);
  matched.tips.erase(std::ranges::unique(matched.tips).begin(), matched.tips.end());
  for (std::size_t at = 0; at < distinct.size(); ++at) {
    if (matches.of(at).empty()) matched.unmatched.emplace_back(distinct[at]);
  }
  return matched;
}

std::string describeUnmatched(const Tree& tree, std::span<const std::string> unmatched) {
  return listed(unmatched.size(), mostSearches, [&](std::size_t at) {
    std::string hint;
    for (const std::string& miss : nearMisses(tree, tree.tips(), unmatched[at])) {
      hint += (hint.empty() ? " (did you mean " : " or ") + inQuotesWhole(miss);
    }
    return hint.empty() ? inQuotes(unmatched[at]) : inQuotesWhole(unmatched[at]) + hint + "?)";
  });
}

}  // namespace phylodpp
