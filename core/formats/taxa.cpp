#include "core/formats/taxa.hpp"

#include "core/base/text.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {

void Taxa::list(std::string name, std::span<const std::string_view> annotations) {
  known_[name].assign(annotations.begin(), annotations.end());
  listed_.push_back(std::move(name));
}

bool Taxa::translate(const std::string& key, std::string_view name) {
  known_.try_emplace(std::string(name));
  return translations_.try_emplace(key, name).first->second == name;
}

std::string_view Taxa::nameOf(std::string_view label, const Scanner& scanner,
                              const char* place) const {
  const std::string key(label);
  if (const auto found = translations_.find(key); found != translations_.end()) {
    return found->second;
  }
  const std::optional<std::int32_t> number = wholeNumber(label);
  if (!number || known_.contains(key)) return label;
  if (!translations_.empty()) {
    scanner.fail(place, concat("The tip ", inQuotes(label), " is not in the TRANSLATE table"));
  }
  if (*number < 1 || *number > std::ssize(listed_)) return label;
  return listed_[*number - 1];
}

std::span<const std::string_view> Taxa::annotationsOf(std::string_view name) const {
  const auto found = known_.find(std::string(name));
  if (found == known_.end()) return {};
  return found->second;
}

}  // namespace phylodpp
