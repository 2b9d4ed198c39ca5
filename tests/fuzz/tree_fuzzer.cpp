// Any bytes are either refused with an InputError, or give a tree that both writers preserve.
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "core/base/error.hpp"
#include "core/formats/newick_writer.hpp"
#include "core/formats/nexus_writer.hpp"
#include "core/formats/tree_file.hpp"
#include "core/tree/name_index.hpp"
#include "tests/core/support/same_tree.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;

namespace {

// A clade with both a label and a name from an annotation may come back with either.
bool preserves(const Tree& tree, const std::string& text) {
  const Tree again = readTreeFile(text).tree;
  if (again.nodeCount() != tree.nodeCount()) return false;
  for (NodeId node = rootNode; node < tree.nodeCount(); ++node) {
    const std::string_view label = again.label(node);
    if (again.parent(node) != tree.parent(node) ||
        again.writtenLength(node) != tree.writtenLength(node) ||
        (label != tree.label(node) && label != labelToWrite(tree, node))) {
      return false;
    }
  }
  return true;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::optional<TreeFile> file;
  try {
    file = readTreeFile(std::string(data, data + size));
  } catch (const InputError&) {
    return 0;
  }
  const Tree& tree = file->tree;
  file->annotations.table();
  if (!preserves(tree, writeNewick(tree))) std::abort();
  if (!preserves(tree, writeNexus(tree, tipNamesOf(tree)))) std::abort();
  const NameIndex index(tree, file->names);
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    if (index.find(file->names.of(tree, tip)) != std::vector{tip}) std::abort();
  }
  return 0;
}
