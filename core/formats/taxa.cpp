#include "core/formats/taxa.hpp"

#include "core/base/text.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {

std::string inLowerCase(std::string_view word) {
  std::string lower(word);
  for (char& byte : lower) byte = lowerCase(byte);
  return lower;
}

void Taxa::startList(std::string_view title, bool isMatrix) {
  used_ = lists_.size();
  lists_.push_back({.title = inLowerCase(title), .isMatrix = isMatrix, .names = {}, .known = {}});
}

void Taxa::list(std::string name, std::span<const std::string_view> annotations) {
  List& latest = lists_.back();
  if (!annotations.empty() || wholeNumber(name)) {
    latest.known[name].assign(annotations.begin(), annotations.end());
  }
  latest.names.push_back(std::move(name));
}

void Taxa::startTrees() {
  if (lists_.size() > listsBeforeTrees_) firstCandidate_ = listsBeforeTrees_;
  listsBeforeTrees_ = lists_.size();
  used_ = lists_.empty() ? 0 : lists_.size() - 1;
  isLinked_ = renumbers_ = false;
  numbered_.clear();
  otherKeys_.clear();
  lowerKeys_.clear();
  namesLikeKeys_.clear();
}

void Taxa::link(std::string_view title) {
  const std::string wanted = inLowerCase(title);
  for (std::size_t at = lists_.size(); at-- > 0;) {
    if (!looselyEqual(lists_[at].title, wanted)) continue;
    used_ = at;
    isLinked_ = true;
    return;
  }
}

const std::string* Taxa::translationOf(std::string_view key) const {
  const std::int32_t number = key.starts_with('0') ? 0 : wholeNumber(key).value_or(0);
  if (number >= 1 && number <= std::ssize(numbered_)) return &numbered_[number - 1];
  if (otherKeys_.empty()) return nullptr;
  const auto found = otherKeys_.find(std::string(key));
  return found == otherKeys_.end() ? nullptr : &found->second;
}

bool Taxa::translate(const std::string& key, std::string_view name) {
  if (const std::string* earlier = translationOf(key)) return *earlier == name;
  if (wholeNumber(name)) namesLikeKeys_.try_emplace(std::string(name));
  const std::optional<std::int32_t> number = wholeNumber(key);
  if (number && !lists_.empty()) {
    const std::vector<std::string>& names = lists_[used_].names;
    renumbers_ = renumbers_ || *number < 1 || *number > std::ssize(names) ||
                 !looselyEqual(names[*number - 1], name);
  }
  if (key == std::to_string(numbered_.size() + 1)) {
    numbered_.emplace_back(name);
    return true;
  }
  otherKeys_.emplace(key, name);
  if (number) return true;
  const auto [entry, isNew] = lowerKeys_.emplace(inLowerCase(key), name);
  if (!isNew) entry->second.clear();
  return true;
}

void Taxa::finishTranslations() {
  if (lowerKeys_.empty()) return;
  const auto note = [&](const std::string& name) {
    if (lowerKeys_.contains(inLowerCase(name))) namesLikeKeys_.try_emplace(name);
  };
  for (const std::string& name : numbered_) note(name);
  for (const auto& [key, name] : otherKeys_) note(name);
  if (lists_.empty()) return;
  for (const std::string& name : lists_[used_].names) note(name);
}

bool Taxa::isName(std::string_view label) const {
  const std::string name(label);
  return namesLikeKeys_.contains(name) || (!lists_.empty() && lists_[used_].known.contains(name));
}

std::string_view Taxa::nameOf(std::string_view label, const Scanner& scanner, const char* place) {
  if (const std::string* name = translationOf(label)) return *name;
  if (const std::optional<std::int32_t> number = wholeNumber(label)) {
    if (isName(label)) return label;
    const std::string_view name = nameOfNumber(*number, scanner, place);
    if (!name.empty()) return name;
    if (!translates()) return label;
    scanner.fail("unknown-taxon", place,
                 concat("The tip ", inQuotes(label), " is not in the TRANSLATE table"));
  }
  if (lowerKeys_.empty()) return label;
  const auto found = lowerKeys_.find(inLowerCase(label));
  if (found == lowerKeys_.end() || isName(label)) return label;
  if (found->second.empty()) {
    scanner.fail("ambiguous-file", place,
                 concat("The tip ", inQuotes(label), " fits two keys of the TRANSLATE table"));
  }
  onceMisread_ = true;
  return found->second;
}

// Empty where the number stands for no taxon.
std::string_view Taxa::nameOfNumber(std::int32_t number, const Scanner& scanner,
                                    const char* place) {
  if (lists_.empty() || renumbers_) return {};
  const auto nameIn = [&](const List& list) -> std::string_view {
    if (number < 1 || number > std::ssize(list.names)) return {};
    return list.names[number - 1];
  };
  const List& used = lists_[used_];
  if (used.isMatrix && used.names.empty() && !translates()) {
    scanner.fail("unknown-taxon", place,
                 concat("The tip ", number, " stands for a row of a MATRIX that cannot be read"),
                 "Add a TAXA block or a TRANSLATE table.");
  }
  for (std::size_t other = firstCandidate_; !isLinked_ && other < used_; ++other) {
    if (lists_[other].isMatrix != used.isMatrix || nameIn(lists_[other]) == nameIn(used)) continue;
    scanner.fail("ambiguous-file", place,
                 concat("The tip ", number, " could refer to either of two blocks of taxa"),
                 "Name one in the TREES block, as in LINK TAXA = title;");
  }
  const std::string_view name = nameIn(used);
  const bool isNewRule = used.isMatrix || used_ + 1 < lists_.size();
  onceMisread_ = onceMisread_ || (isNewRule && !name.empty());
  return name;
}

std::span<const std::string_view> Taxa::annotationsOf(std::string_view name) const {
  if (lists_.empty() || lists_[used_].known.empty()) return {};
  const auto found = lists_[used_].known.find(std::string(name));
  if (found == lists_[used_].known.end()) return {};
  return found->second;
}

}  // namespace phylodpp
