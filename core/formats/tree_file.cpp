#include "core/formats/tree_file.hpp"

#include "core/base/error.hpp"
#include "core/formats/newick_reader.hpp"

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

}  // namespace

TreeFile readTreeFile(const std::string& text) {
  Scanner scanner(text);
  const char first = scanner.next();
  if (scanner.atEnd()) throw InputError("The file is empty.");
  if (first == '>') throw InputError("This is FASTA (sequences), not a tree.");
  if (first != '(') scanner.fail(scanner.position(), "This is not a tree: Newick starts with (");

  TreeFile file{readNewick(scanner), 1, {}};
  for (; scanner.next() == '('; ++file.treeCount) readNewick(scanner);
  if (!scanner.atEnd()) scanner.fail(scanner.position(), "There is text after the tree");
  if (file.treeCount > 1) {
    file.notices.push_back(concat("The file holds ", file.treeCount, " trees. This is the first."));
  }
  addLengthNotices(file.tree, file.notices);
  return file;
}

}  // namespace phylodpp
