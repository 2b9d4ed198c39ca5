#pragma once

#include <string_view>

#include "core/tree/tree.hpp"

namespace phylodpp {

// The kernels on a tree's tips. In the first four, the entry for two tips adds up weights over the
// nodes above both, so no matrix is needed. The last two come from the tree's graph Laplacian.
enum class KernelKind { ancestors, normalized, lengths, unrooted, commute, diffusion };

// "auto" is unrooted where the tree has usable lengths, else ancestors.
KernelKind kernelNamed(std::string_view name, const Tree& tree);
std::string_view nameOf(KernelKind kind);

inline bool needsMatrix(KernelKind kind) {
  return kind == KernelKind::commute || kind == KernelKind::diffusion;
}

// The weight of a node under a kernel that needs no matrix. Under `unrooted` the root's weight is
// in truth infinite: it is given as 0, and callers take the limit.
inline double nodeWeight(const Tree& tree, KernelKind kind, NodeId node) {
  if (kind == KernelKind::ancestors || kind == KernelKind::normalized) return 1;
  return node == rootNode && kind == KernelKind::unrooted ? 0 : tree.length(node);
}

}  // namespace phylodpp
