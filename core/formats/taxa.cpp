#include "core/formats/taxa.hpp"

#include "core/base/text.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {

void Taxa::list(std::string name, std::span<const std::string_view> annotations) {
  if (!annotations.empty() || wholeNumber(name)) {
    known_[name].assign(annotations.begin(), annotations.end());
  }
  listed_.push_back(std::move(name));
}

const std::string* Taxa::translationOf(std::string_view key) const {
  const std::int32_t number = key.starts_with('0') ? 0 : wholeNumber(key).value_or(0);
  if (number >= 1 && number <= std::ssize(numbered_)) return &numbered_[number - 1];
  const auto found = otherKeys_.find(std::string(key));
  return found == otherKeys_.end() ? nullptr : &found->second;
}

bool Taxa::translate(const std::string& key, std::string_view name) {
  if (const std::string* earlier = translationOf(key)) return *earlier == name;
  if (wholeNumber(name)) known_.try_emplace(std::string(name));
  if (key == std::to_string(numbered_.size() + 1)) {
    numbered_.emplace_back(name);
  } else {
    otherKeys_.emplace(key, name);
  }
  return true;
}

void Taxa::forgetTranslations() {
  numbered_.clear();
  otherKeys_.clear();
}

std::string_view Taxa::nameOf(std::string_view label, const Scanner& scanner,
                              const char* place) const {
  if (const std::string* name = translationOf(label)) return *name;
  const std::optional<std::int32_t> number = wholeNumber(label);
  if (!number || known_.contains(std::string(label))) return label;
  if (translates()) {
    scanner.fail(place, concat("The tip ", inQuotes(label), " is not in the TRANSLATE table"));
  }
  if (*number < 1 || *number > std::ssize(listed_)) return label;
  return listed_[*number - 1];
}

std::span<const std::string_view> Taxa::annotationsOf(std::string_view name) const {
  if (known_.empty()) return {};
  const auto found = known_.find(std::string(name));
  if (found == known_.end()) return {};
  return found->second;
}

}  // namespace phylodpp
