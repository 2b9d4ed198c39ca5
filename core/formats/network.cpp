#include "core/formats/network.hpp"

#include <unordered_map>
#include <utility>

#include "core/base/error.hpp"
#include "core/tree/spelling.hpp"
#include "core/tree/tree_builder.hpp"

namespace phylodpp {
namespace {

std::string_view withoutTag(std::string_view label) {
  return label.substr(0, label.size() - hybridTag(label).size());
}

// The copy to keep: the clade, or for a hybrid tip the first with its name. noNode unless the
// nodes can be copies of one.
NodeId keptCopy(const Tree& tree, std::span<const NodeId> copies) {
  NodeId clade = noNode;
  NodeId named = noNode;
  for (const NodeId node : copies) {
    if (!tree.isTip(node) && std::exchange(clade, node) != noNode) return noNode;
    if (withoutTag(tree.label(node)).empty()) continue;
    if (named == noNode) named = node;
    if (tree.label(node) != tree.label(named)) return noNode;
  }
  if (copies.size() < 2) return noNode;
  return clade != noNode ? clade : named;
}

enum class Fate : std::uint8_t { stays, losesTag, goes };

// A clade goes once all its children have gone.
void dropEmptiedClades(const Tree& tree, std::vector<Fate>& fates) {
  std::vector<bool> keepsChild(tree.nodeCount());
  for (NodeId node = tree.nodeCount() - 1; node > rootNode; --node) {
    if (!tree.isTip(node) && !keepsChild[node]) fates[node] = Fate::goes;
    if (fates[node] != Fate::goes) keepsChild[tree.parent(node)] = true;
  }
  if (!keepsChild[rootNode]) throw InputError(Fault("no-tree"), "The network has no tips.");
}

}  // namespace

std::string_view hybridTag(std::string_view label) {
  if (label.empty() || !isDigit(label.back())) return {};
  const std::string_view stem = label.substr(0, label.find_last_not_of("0123456789") + 1);
  for (const std::string_view mark : {"#H", "#LGT", "#R"}) {
    if (stem.ends_with(mark)) return label.substr(stem.size() - mark.size());
  }
  return {};
}

void dropReticulations(AnnotatedTree& network, std::span<const NodeId> tagged) {
  const Tree& tree = network.tree;
  std::unordered_map<std::string, std::int32_t> numberOfTag;
  std::vector<std::vector<NodeId>> copiesOfTag;
  for (const NodeId node : tagged) {
    const std::string tag(hybridTag(tree.label(node)));
    const auto [entry, isNew] = numberOfTag.try_emplace(tag, copiesOfTag.size());
    if (isNew) copiesOfTag.emplace_back();
    copiesOfTag[entry->second].push_back(node);
  }
  std::vector<Fate> fates(tree.nodeCount(), Fate::stays);
  for (const std::vector<NodeId>& copies : copiesOfTag) {
    const NodeId kept = keptCopy(tree, copies);
    if (kept == noNode) continue;
    ++network.hybrids;
    for (const NodeId node : copies) fates[node] = node == kept ? Fate::losesTag : Fate::goes;
  }
  if (network.hybrids == 0) return;
  dropEmptiedClades(tree, fates);

  TreeBuilder builder(tree.nodeCount());
  std::vector<NodeId> newNodes(tree.nodeCount(), noNode);
  for (NodeId node = rootNode; node < tree.nodeCount(); ++node) {
    if (fates[node] == Fate::goes) continue;
    while (builder.openCount() > tree.depth(node)) builder.close();
    newNodes[node] = builder.open();
    builder.setLabel(fates[node] == Fate::stays ? tree.label(node) : withoutTag(tree.label(node)));
    if (const auto length = tree.writtenLength(node)) builder.setLength(*length);
  }
  for (auto& comment : network.comments) comment.node = newNodes[comment.node];
  std::erase_if(network.comments, [](const auto& comment) { return comment.node == noNode; });
  network.tree = std::move(builder).finish();
}

}  // namespace phylodpp
