// A tree rerooted and ladderised for a picture. Picks and settings go on using the file's numbers.
#pragma once

#include <span>
#include <vector>

#include "core/tree/place.hpp"

namespace phylodpp {

enum class Order { file, smallFirst, largeFirst };

struct Arrangement {
  // Roots the tree halfway between its two farthest tips.
  bool midpoint = false;
  // Else the root lies halfway along the branch above this node.
  NodeId outgroup = rootNode;
  Order order = Order::file;
};

// What a shown clade is in the file's tree.
struct Origin {
  NodeId node = rootNode;
  // The shown clade holds the tips that `node` does not: the new root has turned its branch round.
  bool outside = false;
};

// The rows from `top` to `bottom`. The shown tree's tip t is row t.
struct RowRange {
  TipIndex top = 0;
  TipIndex bottom = 0;
};

class ShownTree {
 public:
  // `arrangement` is checked, so it may come from outside the core.
  ShownTree(const Tree& source, const Arrangement& arrangement);

  // The same tips at the same distances from each other. Turned clades lose their labels.
  const Tree& tree() const { return tree_; }

  TipIndex rowOf(TipIndex tip) const { return rows_.empty() ? tip : rows_[tip]; }
  TipIndex tipAt(TipIndex row) const { return tips_.empty() ? row : tips_[row]; }
  Origin originOf(NodeId shown) const;
  // Ascending. A clade that holds the new root lies on both sides of the other tips.
  std::vector<RowRange> rowsOf(const Origin& origin) const;

 private:
  Tree source_;
  Tree tree_;
  // All three are empty where the tree is shown as it is.
  std::vector<NodeId> origins_;  // ~node for the outside of a node
  std::vector<TipIndex> rows_;
  std::vector<TipIndex> tips_;
};

}  // namespace phylodpp
