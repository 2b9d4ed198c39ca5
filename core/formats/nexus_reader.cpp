#include "core/formats/nexus_reader.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace phylodpp {
namespace {

// BEAST writes STATE_1000, and MrBayes gen.1000 or, before its version 3.2, rep.1000.
bool namesSample(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return stem != name && (stem == "state_" || stem == "gen." || stem == "rep.");
}

// Text copied from a web page may have these. The command would pass for an unknown one.
bool hidesCommand(std::string_view word) {
  const std::size_t space = word.find("\xc2\xa0");
  if (space == std::string_view::npos) return false;
  constexpr std::array<std::string_view, 7> commands{"begin",  "title",     "link", "taxlabels",
                                                     "matrix", "translate", "tree"};
  return std::ranges::find(commands, word.substr(0, space)) != commands.end();
}

}  // namespace

bool NexusReader::readHeader() {
  if (scanner_.next() != '#') return false;
  const char* start = scanner_.position();
  if (readKeyword() == "#nexus") return true;
  scanner_.fail("not-a-tree", start,
                "This is not a tree: Newick starts with ( and NEXUS with #NEXUS");
}

bool NexusReader::findTree() {
  for (scanner_.next(); !scanner_.atEnd(); scanner_.next()) {
    const char* place = scanner_.position();
    const std::string command = commandContinues() ? readKeyword() : "";
    if (hidesCommand(command)) {
      scanner_.fail("bad-nexus", place, "A command has a no-break space",
                    "Replace it with an ordinary space.");
    }
    if (block_.name == "trees" && (command == "tree" || command == "utree")) {
      readTreeName();
      return true;
    }
    readCommand(command);
    while (commandContinues()) readWord();
    if (!scanner_.atEnd()) scanner_.advance();
    scanner_.forgetAnnotations();
  }
  return false;
}

void NexusReader::readCommand(std::string_view command) {
  if (!commandContinues()) return;
  if (command == "begin") {
    block_ = {.name = readKeyword(), .title = {}, .layout = {}};
    if (block_.name == "trees") taxa_.startTrees();
  } else if (command == "title") {
    block_.title = readWord();
  } else if (command == "taxlabels") {
    readTaxonLabels();
  } else if (command == "dimensions" || command == "format") {
    while (commandContinues()) {
      const std::string key = readKeyword();
      block_.layout.set(key, inLowerCase(readValue()));
    }
  } else if (command == "matrix") {
    readMatrix();
  } else if (block_.name == "trees" && command == "link") {
    readLink();
  } else if (block_.name == "trees" && command == "translate") {
    readTranslations();
  }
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

// The word after an equals sign. Empty where none follows.
std::string_view NexusReader::readValue() {
  if (scanner_.next() != '=') return {};
  scanner_.advance();
  return commandContinues() ? readWord() : "";
}

void NexusReader::readTaxonLabels() {
  taxa_.startList(block_.title, false);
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

void NexusReader::readMatrix() {
  sawMatrix_ = true;
  if (taxa_.hasLabels() || (block_.name != "data" && block_.name != "characters")) return;
  taxa_.startList(block_.title, true);
  for (std::string& name : rowNames(scanner_, block_.layout)) taxa_.list(std::move(name));
}

// A title that no block has is passed over: numbers are then refused only if they are ambiguous.
void NexusReader::readLink() {
  while (commandContinues()) {
    const std::string key = readKeyword();
    const std::string_view title = readValue();
    if (key == "taxa") taxa_.link(title);
  }
}

void NexusReader::readTranslations() {
  while (commandContinues()) {
    const char* place = scanner_.position();
    const std::string key(readWord());
    const std::string_view name = scanner_.readUntil(",;\r\n");
    if (!taxa_.translate(key, name)) {
      scanner_.fail("ambiguous-file", place,
                    concat("The TRANSLATE table gives two names for ", inQuotes(key)));
    }
    if (scanner_.next() == ',') scanner_.advance();
  }
  taxa_.finishTranslations();
}

void NexusReader::readTreeName() {
  isStarred_ = scanner_.next() == '*';
  if (isStarred_) scanner_.advance();
  isSample_ = commandContinues() && scanner_.peek() != '=' && namesSample(readKeyword());
  while (commandContinues() && scanner_.peek() != '=') readWord();
  if (scanner_.peek() == '=') scanner_.advance();
  if (scanner_.next() == '(') return;
  if (scanner_.atEnd()) {
    scanner_.fail("cut-short", scanner_.position(), "The file ends early, before the tree");
  }
  scanner_.fail("bad-nexus", scanner_.position(), "A TREE command needs = and then (");
}

}  // namespace phylodpp
