#pragma once

#include <vector>

#include "core/base/ordered_keys.hpp"
#include "core/sampling/network.hpp"
#include "core/sampling/set_determinant.hpp"

namespace phylodpp {

// The determinant of a tree kernel, before qualities, kept on the binary tree that the members
// span. That tree has 2k vertices however large or deep the whole one is, so it stays in cache.
//
// With the members grounded, the determinant is the product over forks of the sum of the two
// branches' resistances, times the resistance at the root. A change is carried upward only until
// it is negligible. Nothing is a running sum, so nothing drifts.
class TreeDeterminant : public SetDeterminant {
 public:
  explicit TreeDeterminant(const Network& network);

  void clear() override;
  double add(TipIndex tip) override;
  double gain(TipIndex tip) override;
  double trySwap(TipIndex out, TipIndex in) override;
  void acceptSwap() override;
  void rejectSwap() override;
  void expect(const Upcoming& tips) override;

 private:
  using VertexId = std::int32_t;
  static constexpr VertexId top = 0;  // stands above the highest vertex

  // A fork stands at its node. A member stands at its tip's parent.
  struct Arm {
    // The resistance up to the parent vertex.
    double stem = 0;
    // The resistance to ground, downward.
    double below = 0;

    double whole() const { return stem + below; }
  };
  struct Vertex : Arm {
    double level = 0;  // the resistance up to the root
    NodeId node = noNode;
    VertexId parent = top;
    VertexId children = top;  // the two combined by xor, so that either gives the other
  };
  struct Jump {
    NodeId to = rootNode;
    double resistance = 0;
  };
  struct Change {
    VertexId vertex;
    double below;
  };

  void addJumps();
  NodeId junctionOf(NodeId tip, NodeId earlier, NodeId later) const;
  double stemBetween(const Vertex& lower, const Vertex& upper) const;
  Vertex memberFor(TipIndex tip) const;
  double insert(TipIndex tip);
  void undoInsert();
  double carryUp(VertexId id, Arm replaced);
  void replaceChild(VertexId parent, VertexId old, VertexId replacement);
  VertexId siblingOf(VertexId id) const { return vertices_[vertices_[id].parent].children ^ id; }
  VertexId bypass(VertexId member);

  const Network& network_;
  const Tree& tree_;
  std::vector<double> levels_;  // of the inner nodes, in preorder
  std::vector<Jump> jumps_;     // likewise, and only in a deep tree
  std::vector<Vertex> vertices_;
  OrderedKeys members_;  // each one's vertex, by tip

  // The two vertices that the next insertion uses.
  VertexId spareMember_ = 0;
  VertexId spareFork_ = 0;
  // The swap on trial. It changes a vertex at most twice.
  TipIndex leaving_ = 0;
  TipIndex entering_ = 0;
  double stemBeforeInsert_ = 0;
  double stemBeforeRemoval_ = 0;
  std::vector<Change> changes_;
  std::int32_t changeCount_ = 0;

  double fetched_ = 0;  // keeps the compiler from dropping expect()'s reads
};

}  // namespace phylodpp
