#include "core/kernels/tree_set_kernel.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/kernels/feature_kernel.hpp"

namespace phylodpp {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

// Trees times taxa. The work grows with its square.
constexpr Index pairWorkLimit = 1'000'000;
constexpr Index blockWidth = 256;

void requireLengths(const TreeSet& trees) {
  for (const TreeSet::Member& member : trees.members()) {
    if (member.tree.hasUsableLengths()) continue;
    throw InputError("Tree ", member.number,
                     " has no branch lengths, and this kernel needs them. Compare splits instead.");
  }
}

struct Occurrence {
  SplitKey key;
  std::int32_t tree;
  double value;
};

// Rare splits add their few products one by one. Common ones go through a matrix product.
MatrixXd productsOfSplits(const TreeSet& trees, bool withLengths) {
  const Index count = trees.size();
  std::vector<Occurrence> all;
  for (std::int32_t tree = 0; tree < count; ++tree) {
    for (const Split& split : splitsOf(trees.members()[tree])) {
      if (withLengths || !split.trivial)
        all.push_back({split.key, tree, withLengths ? split.length : 1});
    }
  }
  std::ranges::sort(all, {}, [](const Occurrence& each) { return std::pair(each.key, each.tree); });
  MatrixXd gram = MatrixXd::Zero(count, count);
  MatrixXd common = MatrixXd::Zero(count, blockWidth);
  Index filled = 0;
  for (auto first = all.begin(), last = first; first != all.end(); first = last) {
    while (last != all.end() && last->key == first->key) ++last;
    if (2 * (last - first) <= count) {
      for (auto one = first; one != last; ++one) {
        for (auto other = one; other != last; ++other) {
          gram(other->tree, one->tree) += one->value * other->value;
        }
      }
      continue;
    }
    for (auto one = first; one != last; ++one) common(one->tree, filled) = one->value;
    if (++filled < blockWidth) continue;
    addProducts(gram, common);
    common.setZero();
    filled = 0;
  }
  addProducts(gram, common.leftCols(filled));
  mirrorLowerTriangle(gram);
  return gram;
}

// A tree with each node's distance from the root.
class MeasuredTree {
 public:
  MeasuredTree(const TreeSet::Member& member, double lambda, bool rooted)
      : member_(member),
        rooted_(rooted),
        heights_(member.tree.nodeCount()),
        nodes_(member.taxa.size()) {
    const Tree& tree = member.tree;
    if (rooted) {
      for (NodeId node = 1; node < tree.nodeCount(); ++node) {
        heights_[node] = 1 - lambda + lambda * tree.length(node);
      }
    } else {
      for (const Split& split : splitsOf(member)) {
        heights_[split.node] = 1 - lambda + lambda * split.length;
      }
    }
    for (NodeId node = 1; node < tree.nodeCount(); ++node)
      heights_[node] += heights_[tree.parent(node)];
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip)
      nodes_[member.taxa[tip]] = tree.tipNode(tip);
  }

  // Fills one row of `block`: the taxon's own feature, then its pairs with the later taxa.
  void describe(std::int32_t taxon, MatrixXd& block, Index row) const {
    const Tree& tree = member_.tree;
    const NodeId own = nodes_[taxon];
    block(row, 0) = rooted_ && own != rootNode ? heights_[own] - heights_[tree.parent(own)] : 0;
    for (NodeId below = own; below != rootNode; below = tree.parent(below)) {
      const NodeId ancestor = tree.parent(below);
      const auto addPairs = [&](NodeId first, NodeId last) {
        for (TipIndex tip = tree.firstTip(first); tip < tree.firstTip(last); ++tip) {
          if (member_.taxa[tip] < taxon) continue;
          block(row, member_.taxa[tip] - taxon) =
              rooted_ ? heights_[ancestor]
                      : heights_[own] + heights_[tree.tipNode(tip)] - 2 * heights_[ancestor];
        }
      };
      addPairs(ancestor, below);
      addPairs(tree.end(below), tree.end(ancestor));
    }
  }

 private:
  const TreeSet::Member& member_;
  bool rooted_;
  std::vector<double> heights_;
  std::vector<NodeId> nodes_;  // by taxon
};

// One taxon's pairs at a time, so that memory does not grow with the square of the taxa.
MatrixXd productsOfPairs(const TreeSet& trees, double lambda, bool rooted,
                         const Progress& progress) {
  if (std::isnan(lambda) || lambda < 0 || lambda > 1) {
    throw InputError("Lambda must be from 0 to 1, not ", lambda, ".");
  }
  if (lambda > 0) requireLengths(trees);
  const std::int32_t taxa = trees.taxonCount();
  requireAtMost(pairWorkLimit / std::max(trees.size(), 50), taxa,
                concat("On ", counted(trees.size(), "tree"), ", a kernel of paths"), "tips");
  std::vector<MeasuredTree> measured;
  measured.reserve(trees.size());
  for (const TreeSet::Member& member : trees.members())
    measured.emplace_back(member, lambda, rooted);
  MatrixXd gram = MatrixXd::Zero(trees.size(), trees.size());
  for (std::int32_t taxon = 0; taxon < taxa; ++taxon) {
    MatrixXd block(trees.size(), taxa - taxon);
    for (Index row = 0; row < trees.size(); ++row) measured[row].describe(taxon, block, row);
    addProducts(gram, block);
    progress(1 - std::pow(1 - static_cast<double>(taxon) / taxa, 2));
  }
  mirrorLowerTriangle(gram);
  return gram;
}

}  // namespace

MatrixXd splitMatrix(const TreeSet& trees) { return productsOfSplits(trees, false); }

MatrixXd branchScoreMatrix(const TreeSet& trees) {
  requireLengths(trees);
  return productsOfSplits(trees, true);
}

MatrixXd pathMatrix(const TreeSet& trees, double lambda, const Progress& progress) {
  return productsOfPairs(trees, lambda, false, progress);
}

MatrixXd kendallColijnMatrix(const TreeSet& trees, double lambda, const Progress& progress) {
  return productsOfPairs(trees, lambda, true, progress);
}

}  // namespace phylodpp
