#include "tests/core/support/trees.hpp"

#include <bit>

#include "core/base/text.hpp"
#include "core/formats/newick_reader.hpp"
#include "core/tree/tree_builder.hpp"

namespace phylodpp::testing {

Tree parse(const std::string& newick) {
  Scanner scanner(newick);
  return readNewick(scanner);
}

Tree randomTree(Random& random, int tips, Lengths lengths) {
  constexpr int closeNode = 0;
  TreeBuilder builder;
  int named = 0;
  // Clades still to build, by their number of tips.
  for (std::vector<int> todo{tips}; !todo.empty();) {
    int size = todo.back();
    todo.pop_back();
    if (size == closeNode) {
      builder.close();
      continue;
    }
    const bool isRoot = builder.open() == rootNode;
    if (lengths != Lengths::none && (!isRoot || random.coin())) {
      const bool zero = lengths == Lengths::someZero && random.below(5) < 2;
      builder.setLength(zero ? 0 : 0.1 + 2 * random.uniform());
    }
    todo.push_back(closeNode);
    if (size == 1 && !isRoot && random.below(8) > 0) {
      builder.setLabel("t" + std::to_string(named++));
      continue;
    }
    while (size > 0) {
      todo.push_back(1 + random.below(size));
      size -= todo.back();
    }
  }
  return std::move(builder).finish();
}

Tree ladder(int tips) {
  std::string newick;
  for (int tip = 1; tip < tips; ++tip) newick += concat("(t", tip - 1, ':', 1 + tip % 7, ',');
  newick += "last";
  for (int tip = 1; tip < tips; ++tip) newick += concat(':', 1 + tip % 3, ')');
  return parse(newick + ';');
}

Tree bushes(Random& random, int tips) {
  TreeBuilder builder;
  builder.open();
  while (builder.tipCount() < tips) {
    for (bool isTip = false; !isTip; isTip = random.below(40) > 0) {
      builder.open();
      builder.setLength(0.1 + random.uniform());
    }
    builder.close();
    if (builder.openCount() > 1 && random.below(40) == 0) builder.close();
  }
  return std::move(builder).finish();
}

NodeId naiveCommonAncestor(const Tree& tree, NodeId first, NodeId second) {
  while (first != second) {
    NodeId& later = first > second ? first : second;
    later = tree.parent(later);
  }
  return first;
}

double naiveDistance(const Tree& tree, NodeId first, NodeId second) {
  const NodeId ancestor = naiveCommonAncestor(tree, first, second);
  double distance = 0;
  for (NodeId node : {first, second}) {
    for (; node != ancestor; node = tree.parent(node)) distance += tree.length(node);
  }
  return distance;
}

std::vector<std::vector<TipIndex>> allSubsets(int n, int k) {
  std::vector<std::vector<TipIndex>> subsets;
  for (unsigned members = 0; members < 1U << n; ++members) {
    if (std::popcount(members) != k) continue;
    std::vector<TipIndex>& subset = subsets.emplace_back();
    for (TipIndex tip = 0; tip < n; ++tip) {
      if ((members >> tip & 1U) != 0) subset.push_back(tip);
    }
  }
  return subsets;
}

}  // namespace phylodpp::testing
