#pragma once

#include "core/formats/nexus_matrix.hpp"
#include "core/formats/scanner.hpp"
#include "core/formats/taxa.hpp"

namespace phylodpp {

// Walks the commands of a NEXUS file, and stops before each tree's Newick text. What it learns
// about the tips goes into `taxa`.
class NexusReader {
 public:
  NexusReader(Scanner& scanner, Taxa& taxa) : scanner_(scanner), taxa_(taxa) {}

  // Whether the text starts with #NEXUS.
  bool readHeader();
  // Moves to the next tree's opening parenthesis. False at the end of the text.
  bool findTree();

  // Whether that tree is written "TREE *".
  bool isStarred() const { return isStarred_; }
  // Whether it is named as BEAST and MrBayes name the states of a chain.
  bool isSample() const { return isSample_; }
  bool sawMatrix() const { return sawMatrix_; }

 private:
  struct Block {
    std::string name;
    std::string title;
    MatrixLayout layout;
  };

  bool commandContinues();
  std::string_view readWord();
  std::string readKeyword() { return inLowerCase(readWord()); }
  std::string_view readValue();
  void readCommand(std::string_view command);
  void readTaxonLabels();
  void readMatrix();
  void readLink();
  void readTranslations();
  void readTreeName();

  Scanner& scanner_;
  Taxa& taxa_;
  Block block_;
  bool isStarred_ = false;
  bool isSample_ = false;
  bool sawMatrix_ = false;
};

}  // namespace phylodpp
