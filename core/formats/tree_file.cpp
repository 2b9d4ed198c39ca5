#include "core/formats/tree_file.hpp"

#include <memory>

#include "core/base/error.hpp"
#include "core/formats/tree_sequence.hpp"
#include "core/tree/clade_labels.hpp"
#include "core/tree/lengths.hpp"
#include "core/tree/prune.hpp"

namespace phylodpp {
namespace {

constexpr std::string_view earlyEnd = "The file ends early. Its unfinished last part is left out.";

void addLengthNotices(const Tree& tree, std::vector<std::string>& notices) {
  const LengthSummary& lengths = tree.lengthSummary();
  if (lengths.given == 0) return;
  if (!tree.hasUsableLengths()) {
    notices.emplace_back("No branch length is above 0, so the tree counts as one without lengths.");
    return;
  }
  if (defaultLengths(tree) != Lengths::given) {
    notices.emplace_back(
        "No tip has a branch length. By default, tips are picked by the tree's shape alone.");
  } else if (const std::int32_t missing = tree.nodeCount() - 1 - lengths.given; missing > 0) {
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

struct Chosen {
  std::shared_ptr<const AnnotatedTree> read;
  std::int32_t number = 0;
  std::string_view why;  // for a tree that the user did not ask for, other than the first
};

Chosen numberedTree(TreeSequence& trees, std::int32_t number) {
  Chosen chosen;
  while (auto next = trees.next()) {
    if (trees.count() != number) continue;
    chosen = {std::make_shared<const AnnotatedTree>(std::move(*next)), number, ""};
  }
  if (chosen.read) return chosen;
  throw InputError(Fault("no-such-tree", {{"trees", trees.count()}}), "There is no tree ", number,
                   ": the file holds ", counted(trees.count(), "tree"), '.');
}

// A sampler starts from a random tree, so the first of its log is the worst.
Chosen defaultTree(TreeSequence& trees) {
  Chosen first;
  Chosen starred;
  Chosen last;
  std::int32_t stars = 0;
  bool isLog = true;
  while (auto next = trees.next()) {
    last = {std::make_shared<const AnnotatedTree>(std::move(*next)), trees.count(), ""};
    if (!first.read) first = last;
    if (trees.isStarred() && ++stars == 1) starred = last;
    isLog = isLog && trees.isSample();
  }
  // Some programs star every tree, which then says nothing.
  if (stars > 0 && stars < trees.count()) {
    return {starred.read, starred.number, ", which the file marks with * as its default"};
  }
  return isLog ? Chosen{last.read, last.number, ", the last complete one of a sampler's log"}
               : first;
}

NodeId chosenClade(const Tree& tree, const TreeChoice& choice) {
  const NodeId clade = choice.cladeNode ? *choice.cladeNode : findClade(tree, choice.clade);
  const Fault fault("unknown-clade");
  if (clade < 0 || clade >= tree.nodeCount()) {
    throw InputError(fault, "There is no node ", clade, ": the tree has ",
                     counted(tree.nodeCount(), "node"), '.');
  }
  if (!tree.isTip(clade)) return clade;
  throw InputError(fault, choice.cladeNode ? concat("Node ", clade) : inQuotes(choice.clade),
                   " is a tip, not a clade.");
}

std::vector<std::string> fileNotices(const TreeSequence& trees, const Chosen& chosen) {
  std::vector<std::string> notices;
  if (trees.count() > 1) {
    notices.push_back(concat("The file holds ", trees.count(), " trees. This is ",
                             chosen.number == 1 ? "the first" : concat("tree ", chosen.number),
                             chosen.why, '.'));
  }
  if (trees.isRevBayesLog() && trees.count() > 1 && chosen.number == 1) {
    notices.push_back(
        concat("Without a burn-in, RevBayes logs its random starting tree first. "
               "Its latest is tree ",
               trees.count(), '.'));
  }
  if (trees.endsEarly()) notices.emplace_back(earlyEnd);
  if (chosen.read->hybrids > 0) {
    notices.push_back(concat("This is a network with ",
                             counted(chosen.read->hybrids, "hybrid node"),
                             ". To make it a tree, each keeps one parent: the one under which the "
                             "file writes its descendants."));
  }
  return notices;
}

}  // namespace

TreeFile readTreeFile(const std::string& text, const TreeChoice& choice) {
  TreeSequence trees(text);
  const Chosen chosen =
      choice.number == 0 ? defaultTree(trees) : numberedTree(trees, choice.number);
  const AnnotatedTree& read = *chosen.read;
  Tree tree = withCladeNames(read);
  NodeId clade = rootNode;
  if (choice.cladeNode || !choice.clade.empty()) {
    clade = chosenClade(tree, choice);
    tree = subtree(tree, clade);
  }

  DistinctNames names(tree);
  std::vector<std::string> notices = fileNotices(trees, chosen);
  addLengthNotices(tree, notices);
  addNameNotices(tree, names, notices);
  const std::string_view misread = trees.taxa().onceMisread() ? "its tips' names" : "";
  return {.tree = std::move(tree),
          .treeCount = trees.count(),
          .notices = std::move(notices),
          .names = std::move(names),
          .annotations = TipAnnotations(read, clade),
          .number = chosen.number,
          .tipsBefore = read.tree.firstTip(clade),
          .nodeDates = nodeDates(read, clade),
          .onceMisread = std::string(read.hybrids > 0 ? "its hybrid nodes" : misread)};
}

Reading forEachTree(const std::string& text, const std::function<void(Tree&&)>& visit) {
  TreeSequence trees(text);
  while (auto next = trees.next()) visit(std::move(next->tree));
  return {trees.count(), trees.endsEarly() ? std::optional<std::string>(earlyEnd) : std::nullopt};
}

}  // namespace phylodpp
