#include "core/tree/tip_set.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/tree/span.hpp"

namespace phylodpp {

void checkTips(const Tree& tree, std::span<const TipIndex> tips) {
  for (const TipIndex tip : tips) {
    if (tip < 0 || tip >= tree.tipCount()) {
      throw InputError("There is no tip number ", tip, ": the tree's tips are numbered 0 to ",
                       tree.tipCount() - 1, ".");
    }
  }
}

std::vector<NodeId> tipSet(const Tree& tree, std::span<const TipIndex> tips) {
  checkTips(tree, tips);
  std::vector<NodeId> nodes = tipNodes(tree, tips);
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

std::vector<TipIndex> distinctTips(const Tree& tree, std::span<const TipIndex> tips) {
  if (tips.empty()) throw InputError("The set has no tips.");
  return tipIndices(tree, tipSet(tree, tips));
}

}  // namespace phylodpp
