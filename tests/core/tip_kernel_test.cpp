#include "core/kernels/tip_kernel.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>

#include "core/kernels/diffusion.hpp"
#include "core/kernels/spectrum.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Eigen::MatrixXd;

namespace {

// The function of the Laplacian that defines the kernel, from all of its eigenpairs.
MatrixXd naiveLaplacianKernel(const Tree& tree, KernelKind kind) {
  MatrixXd laplacian = MatrixXd::Zero(tree.nodeCount(), tree.nodeCount());
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    const NodeId parent = tree.parent(node);
    laplacian(node, parent) = laplacian(parent, node) = -1;
    ++laplacian(node, node);
    ++laplacian(parent, parent);
  }
  const Spectrum spectrum = spectrumOf(laplacian);
  MatrixXd matrix = MatrixXd::Zero(tree.tipCount(), tree.tipCount());
  for (NodeId pair = 0; pair < tree.nodeCount(); ++pair) {
    const double value = spectrum.values[pair];
    const double inverse = value > 1e-9 ? 1 / value : 0;
    const double weight = kind == KernelKind::commute ? inverse : std::exp(-value);
    for (TipIndex a = 0; a < tree.tipCount(); ++a) {
      for (TipIndex b = 0; b < tree.tipCount(); ++b) {
        matrix(a, b) += weight * spectrum.vectors(tree.tipNode(a), pair) *
                        spectrum.vectors(tree.tipNode(b), pair);
      }
    }
  }
  return matrix;
}

MatrixXd naiveMatrix(const Tree& tree, KernelKind kind) {
  if (needsMatrix(kind)) return naiveLaplacianKernel(tree, kind);
  const TipIndex count = tree.tipCount();
  MatrixXd matrix = MatrixXd::Zero(count, count);
  for (TipIndex a = 0; a < count; ++a) {
    for (TipIndex b = 0; b < count; ++b) {
      const NodeId first = tree.tipNode(a);
      const NodeId second = tree.tipNode(b);
      for (NodeId node = naiveCommonAncestor(tree, first, second); node != noNode;
           node = tree.parent(node)) {
        matrix(a, b) += nodeWeight(tree, kind, node);
      }
      if (kind == KernelKind::unrooted) matrix(a, b) = -naiveDistance(tree, first, second) / 2;
      if (kind == KernelKind::normalized) {
        matrix(a, b) /= std::sqrt((tree.depth(first) + 1) * (tree.depth(second) + 1));
      }
    }
  }
  if (kind != KernelKind::unrooted) return matrix;
  const MatrixXd centring = MatrixXd::Identity(count, count).array() - 1.0 / count;
  return centring * matrix * centring;
}

Tree star(int tips) { return parse("(" + std::string(tips - 1, ',') + ");"); }

}  // namespace

TEST_CASE("tip kernels equal their definitions") {
  Random random(1);
  for (int round = 0; round < 30; ++round) {
    const Tree tree = randomTree(random, 1 + round % 13, static_cast<Lengths>(round % 3));
    for (int index = 0; index < 6; ++index) {
      const auto kind = static_cast<KernelKind>(index);
      CAPTURE(round, nameOf(kind));
      const auto kernel = tipKernel(tree, kind);
      const MatrixXd expected = naiveMatrix(tree, kind);
      const MatrixXd identity = MatrixXd::Identity(tree.tipCount(), tree.tipCount());
      CHECK((kernel->gram() - expected).norm() < 1e-10);
      const SubsetKernel byEntries(*kernel, allSubsets(tree.tipCount(), tree.tipCount())[0]);
      CHECK((byEntries.gram() - expected).norm() < 1e-10);
      CHECK((kernel->times(identity) - expected).norm() < 1e-10);
    }
  }
}

TEST_CASE("tip kernels: diffusion stays right at a node with many children") {
  const Tree tree = star(60);
  const MatrixXd expected = naiveMatrix(tree, KernelKind::diffusion);
  CHECK((tipKernel(tree, KernelKind::diffusion)->gram() - expected).norm() < 1e-12);
}

TEST_CASE("tip kernels refuse a matrix that is too large") {
  const Tree tree = star(8001);
  CHECK_THROWS_WITH(tipKernel(tree, KernelKind::commute),
                    "The commute kernel takes at most 2,500 tips, and there are 8,001.");
  CHECK_THROWS_WITH(tipKernel(tree, KernelKind::ancestors)->gram(),
                    "A kernel matrix takes at most 8,000 tips, and there are 8,001.");
}

TEST_CASE("diffusion gives the five-node example of Vert's slides") {
  const Graph graph{.vertexCount = 5, .edges = {{0, 2}, {1, 2}, {2, 3}, {3, 4}}};
  const MatrixXd truncated{{0.49, 0.12, 0.23, 0.10, 0.03},
                           {0.12, 0.49, 0.23, 0.10, 0.03},
                           {0.23, 0.23, 0.24, 0.17, 0.10},
                           {0.10, 0.10, 0.17, 0.31, 0.30},
                           {0.03, 0.03, 0.10, 0.30, 0.52}};
  const MatrixXd excess = diffusionMatrix(graph, 1, std::vector{0, 1, 2, 3, 4}) - truncated;
  CHECK(excess.minCoeff() >= 0);
  CHECK(excess.maxCoeff() < 0.01);
}
