#include "core/formats/nexus_reader.hpp"

#include "core/base/error.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {

bool NexusReader::readHeader() {
  if (scanner_.next() != '#') return false;
  const char* start = scanner_.position();
  if (readKeyword() == "#nexus") return true;
  scanner_.fail(start, "This is not a tree: Newick starts with ( and NEXUS with #NEXUS");
}

bool NexusReader::findTree() {
  for (scanner_.next(); !scanner_.atEnd(); scanner_.next()) {
    const std::string command = commandContinues() ? readKeyword() : "";
    if (command == "begin" && commandContinues()) {
      block_ = readKeyword();
      taxa_.forgetTranslations();
    } else if (command == "taxlabels") {
      readTaxonLabels();
    } else if (block_ == "trees" && command == "translate") {
      readTranslations();
    } else if (block_ == "trees" && (command == "tree" || command == "utree")) {
      readTreeName();
      return true;
    }
    sawMatrix_ = sawMatrix_ || command == "matrix";
    while (commandContinues()) readWord();
    if (!scanner_.atEnd()) scanner_.advance();
    scanner_.forgetAnnotations();
  }
  return false;
}

void NexusReader::refuseTreeless() const {
  throw InputError("The NEXUS file holds ", sawMatrix_ ? "an alignment but " : "", "no tree.");
}

bool NexusReader::commandContinues() { return scanner_.next() != ';' && !scanner_.atEnd(); }

// Always moves on: where no word starts, it takes the punctuation mark.
std::string_view NexusReader::readWord() {
  scanner_.next();
  const char* start = scanner_.position();
  const std::string_view word = scanner_.readUntil(" \t\r\n,;=");
  if (scanner_.position() == start) scanner_.advance();
  return word;
}

std::string NexusReader::readKeyword() {
  std::string word(readWord());
  for (char& byte : word) byte = lowerCase(byte);
  return word;
}

void NexusReader::readTaxonLabels() {
  taxa_ = {};
  while (commandContinues()) {
    scanner_.forgetAnnotations();
    if (scanner_.peek() == ',') {
      scanner_.advance();
      continue;
    }
    std::string name(readWord());
    scanner_.next();
    taxa_.list(std::move(name), scanner_.annotations());
  }
}

void NexusReader::readTranslations() {
  while (commandContinues()) {
    const char* place = scanner_.position();
    const std::string key(readWord());
    const std::string_view name = scanner_.readUntil(",;\r\n");
    if (!taxa_.translate(key, name)) {
      scanner_.fail(place, concat("The TRANSLATE table gives two names for ", inQuotes(key)));
    }
    if (scanner_.next() == ',') scanner_.advance();
  }
}

void NexusReader::readTreeName() {
  while (commandContinues() && scanner_.peek() != '=') readWord();
  if (scanner_.peek() == '=') scanner_.advance();
  if (scanner_.next() != '(') {
    scanner_.fail(scanner_.position(), scanner_.atEnd() ? "The file ends early, before the tree"
                                                        : "A TREE command needs = and then (");
  }
}

}  // namespace phylodpp
