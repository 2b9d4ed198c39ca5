#include "core/kernels/tip_kernel.hpp"

#include <cmath>

#include "core/base/text.hpp"
#include "core/kernels/diffusion.hpp"

namespace phylodpp {
namespace {

constexpr NodeId diffusionNodeLimit = 100'000;

// A node is a vector with one coordinate for each node above it, so that the inner product of two
// is the weight above both. Five of the kernels are that product, after moving the origin or
// scaling the vectors. With the origin at the mean of all nodes and unit weights, it is the
// pseudoinverse of the tree's Laplacian.
class AncestorKernel : public Kernel {
 public:
  AncestorKernel(const Tree& tree, KernelKind kind)
      : tree_(tree),
        weights_(tree.nodeCount()),
        heights_(tree.nodeCount()),
        scales_(Eigen::VectorXd::Ones(tree.tipCount())),
        offsets_(Eigen::VectorXd::Zero(tree.tipCount())) {
    const KernelKind weighting = kind == KernelKind::commute ? KernelKind::ancestors : kind;
    for (NodeId node = 0; node < tree.nodeCount(); ++node) {
      weights_[node] = nodeWeight(tree, weighting, node);
      heights_[node] = weights_[node] + (node == rootNode ? 0 : heights_[tree.parent(node)]);
    }
    if (kind == KernelKind::normalized) {
      for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
        scales_[tip] = 1 / std::sqrt(heights_[tree.tipNode(tip)]);
      }
    }
    if (kind == KernelKind::unrooted || kind == KernelKind::commute) {
      moveOriginToMean(kind == KernelKind::commute);
    }
  }

  Eigen::Index size() const override { return tree_.tipCount(); }

  double entry(Eigen::Index row, Eigen::Index column) const override {
    NodeId ancestor = tree_.tips()[row];
    while (!tree_.contains(ancestor, tree_.tips()[column])) ancestor = tree_.parent(ancestor);
    return entryBelow(ancestor, row, column);
  }

  Eigen::MatrixXd times(const Eigen::MatrixXd& columns) const override {
    Eigen::MatrixXd result(size(), columns.cols());
    Eigen::VectorXd atNodes(tree_.nodeCount());
    for (Eigen::Index column = 0; column < columns.cols(); ++column) {
      atNodes.setZero();
      for (TipIndex tip = 0; tip < size(); ++tip) {
        atNodes[tree_.tipNode(tip)] = scales_[tip] * columns(tip, column);
      }
      sweep(atNodes);
      const double total = columns.col(column).sum();
      const double shift = offsets_.dot(columns.col(column));
      for (TipIndex tip = 0; tip < size(); ++tip) {
        result(tip, column) =
            scales_[tip] * atNodes[tree_.tipNode(tip)] - offsets_[tip] * total - shift;
      }
    }
    return result;
  }

  // Going along a row, the common ancestor only climbs, so depth costs nothing per entry.
  Eigen::MatrixXd among(std::span<const TipIndex> tips) const override {
    const Eigen::Index count = std::ssize(tips);
    requireAtMost(matrixLimit, count, "A kernel matrix", "tips");
    Eigen::MatrixXd matrix(count, count);
    for (Eigen::Index first = 0; first < count; ++first) {
      NodeId ancestor = tree_.tipNode(tips[first]);
      for (Eigen::Index second = first; second < count; ++second) {
        const NodeId node = tree_.tipNode(tips[second]);
        while (!tree_.contains(ancestor, node)) ancestor = tree_.parent(ancestor);
        matrix(second, first) = matrix(first, second) =
            entryBelow(ancestor, tips[first], tips[second]);
      }
    }
    return matrix;
  }

 private:
  double entryBelow(NodeId ancestor, Eigen::Index row, Eigen::Index column) const {
    return heights_[ancestor] * (scales_[row] * scales_[column]) -
           (offsets_[row] + offsets_[column]);
  }

  // Multiplies by the matrix of all nodes: totals up the tree, then weighted totals down.
  void sweep(Eigen::VectorXd& atNodes) const {
    for (NodeId node = tree_.nodeCount() - 1; node > rootNode; --node) {
      atNodes[tree_.parent(node)] += atNodes[node];
    }
    atNodes[rootNode] *= weights_[rootNode];
    for (NodeId node = 1; node < tree_.nodeCount(); ++node) {
      atNodes[node] = atNodes[tree_.parent(node)] + weights_[node] * atNodes[node];
    }
  }

  void moveOriginToMean(bool ofAllNodes) {
    Eigen::VectorXd shares(tree_.nodeCount());
    for (NodeId node = 0; node < tree_.nodeCount(); ++node) {
      shares[node] = ofAllNodes || tree_.isTip(node) ? 1 : 0;
    }
    shares /= shares.sum();
    Eigen::VectorXd withMean = shares;
    sweep(withMean);
    const double meanSquared = shares.dot(withMean);
    for (TipIndex tip = 0; tip < tree_.tipCount(); ++tip) {
      offsets_[tip] = withMean[tree_.tipNode(tip)] - meanSquared / 2;
    }
  }

  const Tree& tree_;
  Eigen::VectorXd weights_;
  Eigen::VectorXd heights_;  // the weight above each node, its own included
  Eigen::VectorXd scales_;
  Eigen::VectorXd offsets_;
};

Eigen::MatrixXd tipDiffusion(const Tree& tree) {
  requireAtMost(diffusionNodeLimit, tree.nodeCount(), "The diffusion kernel", "nodes");
  Graph graph{.vertexCount = tree.nodeCount(), .edges = {}};
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    graph.edges.emplace_back(tree.parent(node), node);
  }
  return diffusionMatrix(graph, 1, tree.tips());
}

}  // namespace

std::unique_ptr<Kernel> tipKernel(const Tree& tree, KernelKind kind) {
  if (needsMatrix(kind)) {
    requireAtMost(laplacianTipLimit, tree.tipCount(), concat("The ", nameOf(kind), " kernel"),
                  "tips");
  }
  if (kind == KernelKind::diffusion) return std::make_unique<MatrixKernel>(tipDiffusion(tree));
  return std::make_unique<AncestorKernel>(tree, kind);
}

}  // namespace phylodpp
