// The unrooted tree k-DPP from its definition, as a sum over ways to cut the tree. Nothing is
// subtracted, so it is precise however far apart the weights are.
#pragma once

#include "tests/core/support/law.hpp"

namespace phylodpp::testing {

// A tree with no root. Its vertices are numbered as the nodes of `tree` are.
struct CutWeights {
  struct Edge {
    NodeId from;
    NodeId to;
    long double weight;
  };
  std::vector<Edge> edges;
  std::vector<long double> qualities;  // by tip
};

// The branch lengths, with qualities of 1.
CutWeights lengthWeights(const Tree& tree);
// By the formulas of docs/mathematics.md, on the tree that joins the `eligible` tips.
CutWeights naiveSpreadWeights(const Tree& tree, const Set& eligible);

// For each set, its qualities times the sum, over the cuts that leave one member in each piece, of
// the product of the cut edges' weights. Tips on edges of weight 0 get the limiting law.
std::vector<long double> forestMasses(const Tree& tree, CutWeights weights,
                                      const std::vector<Set>& sets);

}  // namespace phylodpp::testing
