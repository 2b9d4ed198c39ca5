#include "core/formats/tree_file.hpp"

#include "core/base/error.hpp"
#include "core/formats/newick_reader.hpp"
#include "core/formats/nexus_reader.hpp"
#include "core/tree/clade_labels.hpp"
#include "core/tree/prune.hpp"

namespace phylodpp {
namespace {

void addLengthNotices(const Tree& tree, std::vector<std::string>& notices) {
  const LengthSummary& lengths = tree.lengthSummary();
  if (lengths.given == 0) return;
  if (!tree.hasUsableLengths()) {
    notices.emplace_back("No branch length is above 0, so every branch counts as 1.");
    return;
  }
  if (const std::int32_t missing = tree.nodeCount() - 1 - lengths.given; missing > 0) {
    notices.push_back(
        concat(counted(missing, "branch has", "branches have"), " no length, which counts as 0."));
  }
  if (lengths.negative > 0) {
    notices.push_back(concat(counted(lengths.negative, "branch has", "branches have"),
                             " a negative length, which counts as 0."));
  }
}

void addNameNotices(const Tree& tree, const DistinctNames& names,
                    std::vector<std::string>& notices) {
  std::vector<TipIndex> unnamed;
  std::vector<TipIndex> repeated;
  for (const TipIndex tip : names.numberedTips()) {
    (tree.tipName(tip).empty() ? unnamed : repeated).push_back(tip);
  }
  const auto numbering = [&](TipIndex tip) {
    return concat(". Results add the tip's place in the tree, as in ",
                  inQuotes(names.of(tree, tip)), '.');
  };
  if (!repeated.empty()) {
    notices.push_back(concat(repeated.size(), " tips have a duplicate name, such as ",
                             inQuotes(tree.tipName(repeated[0])), numbering(repeated[0])));
  }
  if (!unnamed.empty()) {
    notices.push_back(concat(counted(std::ssize(unnamed), "tip is", "tips are"), " unnamed",
                             numbering(unnamed[0])));
  }
}

void expectNewick(Scanner& scanner) {
  const char first = scanner.next();
  if (scanner.atEnd()) throw InputError("The file is empty.");
  if (first == '>') throw InputError("This is FASTA (sequences), not a tree.");
  if (first != '(') scanner.fail(scanner.position(), "This is not a tree: Newick starts with (");
}

bool findNewickTree(Scanner& scanner) {
  while (scanner.next() == ';') scanner.advance();
  if (scanner.atEnd()) return false;
  if (scanner.peek() != '(') scanner.fail(scanner.position(), "There is text after the tree");
  return true;
}

Reading readTrees(const std::string& text, const std::function<void(AnnotatedTree&&)>& visit) {
  Scanner scanner(text);
  NexusReader nexus(scanner);
  const bool isNexus = nexus.readHeader();
  if (!isNexus) expectNewick(scanner);
  for (Reading reading;; ++reading.treeCount) {
    std::optional<AnnotatedTree> next;
    try {
      if (isNexus ? nexus.findTree() : findNewickTree(scanner)) {
        next = readNewick(scanner, nexus.taxa());
      }
    } catch (const InputError&) {
      // A program that is still running has written only part of its last tree.
      if (reading.treeCount == 0 || !scanner.atEnd()) throw;
      reading.notice = "The file ends early. Its unfinished last part is left out.";
    }
    if (!next && reading.treeCount == 0) nexus.refuseTreeless();
    if (!next) return reading;
    visit(std::move(*next));
  }
}

AnnotatedTree cladeOf(const AnnotatedTree& whole, std::string_view label) {
  const Tree& tree = whole.tree;
  const NodeId clade = findClade(tree, label);
  if (tree.isTip(clade)) throw InputError(inQuotes(label), " is a tip, not a clade.");
  return {subtree(tree, clade),
          whole.annotations.slice(tree.firstTip(clade), tree.tipsUnder(clade))};
}

}  // namespace

TreeFile readTreeFile(const std::string& text, const TreeChoice& choice) {
  std::optional<AnnotatedTree> chosen;
  std::int32_t number = 0;
  const Reading reading = readTrees(text, [&](AnnotatedTree&& each) {
    if (++number == choice.number) chosen = std::move(each);
  });
  if (!chosen) {
    throw InputError("There is no tree ", choice.number, ": the file holds ",
                     counted(reading.treeCount, "tree"), '.');
  }
  if (!choice.clade.empty()) chosen = cladeOf(*chosen, choice.clade);

  DistinctNames names(chosen->tree);
  std::vector<std::string> notices;
  if (reading.treeCount > 1) {
    notices.push_back(concat("The file holds ", reading.treeCount, " trees. This is ",
                             choice.number == 1 ? "the first" : concat("tree ", choice.number),
                             '.'));
  }
  if (reading.notice) notices.push_back(*reading.notice);
  addLengthNotices(chosen->tree, notices);
  addNameNotices(chosen->tree, names, notices);
  return {std::move(chosen->tree), reading.treeCount, std::move(notices), std::move(names),
          std::move(chosen->annotations)};
}

Reading forEachTree(const std::string& text, const std::function<void(Tree&&)>& visit) {
  return readTrees(text, [&](AnnotatedTree&& each) { visit(std::move(each.tree)); });
}

}  // namespace phylodpp
