#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/formats/scanner.hpp"

namespace phylodpp {

// What a NEXUS file says about the tips before its trees: lists of taxa, LINK and TRANSLATE.
class Taxa {
 public:
  bool empty() const { return lists_.empty() && !translates(); }
  bool hasLabels() const { return !lists_.empty() && !lists_.back().isMatrix; }

  // The names that follow are those of a TAXLABELS command, or of the rows of a matrix.
  void startList(std::string_view title, bool isMatrix);
  void list(std::string name, std::span<const std::string_view> annotations = {});

  // A block of trees uses the latest list, unless it links to another.
  void startTrees();
  void link(std::string_view title);

  // False if the key already stands for another name.
  bool translate(const std::string& key, std::string_view name);
  void finishTranslations();

  // The name that a tip's label stands for. `place` is where the scanner found the label.
  std::string_view nameOf(std::string_view label, const Scanner& scanner, const char* place);
  std::span<const std::string_view> annotationsOf(std::string_view name) const;

  // Whether a name came from a rule that release 0.1.0 lacked.
  bool onceMisread() const { return onceMisread_; }

 private:
  using Annotations = std::unordered_map<std::string, std::vector<std::string_view>>;

  struct List {
    std::string title;  // in lower case
    bool isMatrix = false;
    std::vector<std::string> names;
    // The names that have annotations or could be taken for a number.
    Annotations known;
  };

  bool translates() const { return !numbered_.empty() || !otherKeys_.empty(); }
  const std::string* translationOf(std::string_view key) const;
  bool isName(std::string_view label) const;
  std::string_view nameOfNumber(std::int32_t number, const Scanner& scanner, const char* place);

  std::vector<List> lists_;
  std::size_t used_ = 0;
  // The first list that an unlinked block of trees might mean. Earlier ones have had their trees.
  std::size_t firstCandidate_ = 0;
  std::size_t listsBeforeTrees_ = 0;
  bool isLinked_ = false;

  // Nearly all tables have the keys 1, 2, 3 and so on, which need no hashing.
  std::vector<std::string> numbered_;
  std::unordered_map<std::string, std::string> otherKeys_;
  // The same keys in lower case. The name is empty where two of them then meet.
  std::unordered_map<std::string, std::string> lowerKeys_;
  // The names that could be taken for a number or a key.
  Annotations namesLikeKeys_;
  // Whether the table gives a number to another taxon than the list does.
  bool renumbers_ = false;
  bool onceMisread_ = false;
};

// NEXUS ignores the case of its words.
std::string inLowerCase(std::string_view word);

}  // namespace phylodpp
