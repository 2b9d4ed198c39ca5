#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/formats/scanner.hpp"

namespace phylodpp {

// What a NEXUS file says about the tips before its trees: TAXLABELS and TRANSLATE.
class Taxa {
 public:
  bool empty() const { return listed_.empty() && !translates(); }

  void list(std::string name, std::span<const std::string_view> annotations);
  // False if the key already stands for another name.
  bool translate(const std::string& key, std::string_view name);
  void forgetTranslations();

  // The name that a tip's label stands for. `place` is where the scanner found the label.
  std::string_view nameOf(std::string_view label, const Scanner& scanner, const char* place) const;
  std::span<const std::string_view> annotationsOf(std::string_view name) const;

 private:
  bool translates() const { return !numbered_.empty() || !otherKeys_.empty(); }
  const std::string* translationOf(std::string_view key) const;

  std::vector<std::string> listed_;
  // Nearly all tables have the keys 1, 2, 3 and so on, which need no hashing.
  std::vector<std::string> numbered_;
  std::unordered_map<std::string, std::string> otherKeys_;
  // The names, listed or translated to, that have annotations or could be taken for a number.
  std::unordered_map<std::string, std::vector<std::string_view>> known_;
};

}  // namespace phylodpp
