#include "wasm/bindings/convert.hpp"

#include "core/base/error.hpp"
#include "core/formats/fingerprint.hpp"
#include "core/formats/newick_writer.hpp"
#include "core/formats/nexus_writer.hpp"
#include "core/formats/tree_file.hpp"
#include "core/formats/tsv_writer.hpp"
#include "core/tree/prune.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp::bindings {
namespace {

std::vector<std::string> namesOf(const TreeFile& file, std::span<const NodeId> tips) {
  std::vector<std::string> names;
  names.reserve(tips.size());
  for (const NodeId tip : tips) names.push_back(file.names.of(file.tree, file.tree.firstTip(tip)));
  return names;
}

Bytes prunedTree(const TreeFile& file, const std::vector<TipIndex>& tips, bool asNexus) {
  if (tips.empty()) throw InputError("A tree needs at least one tip.");
  const std::vector<NodeId> nodes = tipSet(file.tree, tips);
  const Tree pruned = prune(file.tree, nodes);
  const std::vector<std::string> names = namesOf(file, nodes);
  return bytesOf(asNexus ? writeNexus(pruned, names) : writeNewick(pruned, names));
}

Bytes colouredNexus(const TreeFile& file, const std::vector<TipIndex>& tips) {
  return bytesOf(writeNexus(file.tree, namesOf(file, file.tree.tips()), tipSet(file.tree, tips)));
}

Bytes tsv(const std::vector<TsvColumn>& columns) { return bytesOf(writeTsv(columns)); }

std::string treeFingerprint(const TreeFile& file) { return fingerprint(file.tree); }
std::string textFingerprint(const std::string& text) { return fingerprint(text); }

}  // namespace

EMSCRIPTEN_BINDINGS(exports) {
  using namespace emscripten;
  value_object<TsvColumn>("TsvColumn")
      .field("title", &TsvColumn::title)
      .field("texts", &TsvColumn::texts)
      .field("numbers", &TsvColumn::numbers);
  registerVector<TsvColumn>("TsvColumn[]");
  function("prunedTree", &prunedTree);
  function("colouredNexus", &colouredNexus);
  function("writeTsv", &tsv);
  function("treeFingerprint", &treeFingerprint);
  function("textFingerprint", &textFingerprint);
}

}  // namespace phylodpp::bindings
