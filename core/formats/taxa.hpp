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
  bool empty() const { return listed_.empty() && translations_.empty(); }

  void list(std::string name, std::span<const std::string_view> annotations);
  // False if the key already stands for another name.
  bool translate(const std::string& key, std::string_view name);
  void forgetTranslations() { translations_.clear(); }

  // The name that a tip's label stands for. `place` is where the scanner found the label.
  std::string_view nameOf(std::string_view label, const Scanner& scanner, const char* place) const;
  std::span<const std::string_view> annotationsOf(std::string_view name) const;

 private:
  std::vector<std::string> listed_;
  std::unordered_map<std::string, std::string> translations_;
  // Every name that is listed or translated to, with its annotations.
  std::unordered_map<std::string, std::vector<std::string_view>> known_;
};

}  // namespace phylodpp
