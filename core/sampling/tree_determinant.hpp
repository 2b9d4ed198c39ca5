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

  struct Point {
    // The distance from the root; for a member, that of its parent.
    double level = 0;
    // The resistance to ground from there, downward.
    double below = 0;

    double seenFrom(const Point& above) const { return (level - above.level) + below; }
  };
  struct Vertex : Point {
    NodeId node = noNode;
    VertexId parent = top;
    VertexId children = top;  // the two combined by xor, so that either gives the other
  };
  struct Change {
    VertexId vertex;
    double below;
  };

  void addJumps();
  NodeId junctionOf(NodeId tip, NodeId earlier, NodeId later) const;
  Vertex memberFor(TipIndex tip) const;
  double insert(TipIndex tip);
  void undoInsert();
  double carryUp(VertexId id, Point replaced);
  void replaceChild(VertexId parent, VertexId old, VertexId replacement);
  VertexId siblingOf(VertexId id) const { return vertices_[vertices_[id].parent].children ^ id; }
  VertexId bypass(VertexId member);

  const Network& network_;
  const Tree& tree_;
  std::vector<double> levels_;  // of the inner nodes, in preorder
  std::vector<NodeId> jumps_;   // likewise, and only in a deep tree
  std::vector<Vertex> vertices_;
  OrderedKeys members_;  // each one's vertex, by tip

  // The two vertices that the next insertion uses.
  VertexId spareMember_ = 0;
  VertexId spareFork_ = 0;
  // The swap on trial. It changes a vertex at most twice.
  TipIndex leaving_ = 0;
  TipIndex entering_ = 0;
  std::vector<Change> changes_;
  std::int32_t changeCount_ = 0;

  double fetched_ = 0;  // keeps the compiler from dropping expect()'s reads
};

}  // namespace phylodpp
