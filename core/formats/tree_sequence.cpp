#include "core/formats/tree_sequence.hpp"

#include "core/formats/newick_reader.hpp"
#include "core/tree/utf8.hpp"

namespace phylodpp {

TreeSequence::TreeSequence(const std::string& text) : text_(text), scanner_(text) {
  const char first = scanner_.next();
  if (scanner_.atEnd()) throw InputError(Fault("empty-file"), "The file is empty.");
  if (first == '>') throw InputError(Fault("not-a-tree"), "This is FASTA (sequences), not a tree.");
  if (scanner_.rest().starts_with("Iteration\t")) {
    format_ = Format::revBayes;
  } else if (nexus_.readHeader()) {
    format_ = Format::nexus;
  } else if (first != '(') {
    scanner_.fail("not-a-tree", scanner_.position(), "This is not a tree: Newick starts with (");
  }
}

std::optional<AnnotatedTree> TreeSequence::next() {
  try {
    if (findTree()) {
      AnnotatedTree read = readNewick(scanner_, taxa_);
      ++count_;
      return read;
    }
  } catch (const InputError& error) {
    if (std::string_view(error.fault().code) == "not-utf8") refuseWithPlace(error);
    if (count_ == 0 || !scanner_.atEnd()) throw;
    endsEarly_ = true;
  }
  if (count_ > 0) return std::nullopt;
  throw InputError(Fault("no-tree"),
                   format_ == Format::nexus ? "The NEXUS file holds " : "The RevBayes log holds ",
                   nexus_.sawMatrix() ? "an alignment but " : "", "no tree.");
}

// Names are checked all at once when a tree is finished, so the place is sought afterwards.
void TreeSequence::refuseWithPlace(const InputError& error) const {
  std::string_view cause = error.what();
  cause.remove_suffix(1);  // its full stop
  scanner_.fail("not-utf8", text_.data() + validUtf8Length(text_), cause,
                "Save the file as UTF-8.");
}

bool TreeSequence::findTree() {
  if (format_ == Format::nexus) return nexus_.findTree();
  return format_ == Format::newick ? findNewickTree() : findLoggedTree();
}

bool TreeSequence::findNewickTree() {
  while (scanner_.next() == ';') scanner_.advance();
  if (scanner_.atEnd()) return false;
  if (scanner_.peek() == '(') return true;
  scanner_.fail("bad-newick", scanner_.position(), "There is text after the tree");
}

// A log is a table, in which one column holds the trees.
bool TreeSequence::findLoggedTree() {
  const std::string_view rest = scanner_.rest();
  std::size_t tab = rest.find('\t');
  while (tab != std::string_view::npos && rest.substr(tab + 1, 1) != "(" &&
         rest.substr(tab + 1, 2) != "[&") {
    tab = rest.find('\t', tab + 1);
  }
  if (tab == std::string_view::npos) return false;
  scanner_.advance(tab + 1);
  if (count_ > 0 && rest.find_first_of("\r\n") > tab) {
    scanner_.fail("ambiguous-file", scanner_.position(), "The log has a second column of trees",
                  "Give a file with only one.");
  }
  return scanner_.next() == '(' || findNewickTree();
}

}  // namespace phylodpp
