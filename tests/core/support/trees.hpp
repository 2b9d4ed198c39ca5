// Trees for tests.
#pragma once

#include <string>

#include "core/base/random.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp::testing {

Tree parse(const std::string& newick);

// Figure 2.2 of Wehbe et al. 2021.
inline const std::string paperTree = "((((A,B)5,C)3,D)2,E,(F,G)4)1;";

enum class Lengths { none, positive, someZero };

// With polytomies and single-child nodes. Tips are called t0, t1, ... in file order.
Tree randomTree(Random& random, int tips, Lengths lengths);

// As deep as it is wide, with lengths from 1 to 7.
Tree ladder(int tips);

// Long rows of sibling tips, with a few clades among them.
Tree bushes(Random& random, int tips);

// By walking both paths.
NodeId naiveCommonAncestor(const Tree& tree, NodeId first, NodeId second);
double naiveDistance(const Tree& tree, NodeId first, NodeId second);

// Every choice of k from 0 to n - 1, each ascending.
std::vector<std::vector<TipIndex>> allSubsets(int n, int k);

}  // namespace phylodpp::testing
