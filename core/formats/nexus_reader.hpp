#pragma once

#include "core/formats/scanner.hpp"
#include "core/formats/taxa.hpp"

namespace phylodpp {

// Walks the commands of a NEXUS file, and stops before each tree's Newick text.
class NexusReader {
 public:
  explicit NexusReader(Scanner& scanner) : scanner_(scanner) {}

  // Whether the text starts with #NEXUS.
  bool readHeader();
  // Moves to the next tree's opening parenthesis. False at the end of the text.
  bool findTree();
  const Taxa& taxa() const { return taxa_; }

  [[noreturn]] void refuseTreeless() const;

 private:
  bool commandContinues();
  std::string_view readWord();
  std::string readKeyword();
  void readTaxonLabels();
  void readTranslations();
  void readTreeName();

  Scanner& scanner_;
  Taxa taxa_;
  std::string block_;
  bool sawMatrix_ = false;
};

}  // namespace phylodpp
