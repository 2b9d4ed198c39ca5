#pragma once

#include <array>
#include <map>
#include <vector>

#include "core/sampling/network.hpp"
#include "core/sampling/set_determinant.hpp"

namespace phylodpp {

// The determinant of a tree kernel, before qualities, kept on the binary tree that the members
// span. That tree has 2k vertices however large or deep the whole one is, so it stays in cache.
//
// With the members grounded, the determinant is the product over forks of the sum of the two
// branches' resistances, times the resistance at the root. A change is carried upward only until
// it is lost in rounding. Nothing is a running sum, so nothing drifts.
class TreeDeterminant : public SetDeterminant {
 public:
  explicit TreeDeterminant(const Network& network);

  void clear() override;
  double add(TipIndex tip) override;
  double gain(TipIndex tip) override;
  double trySwap(TipIndex out, TipIndex in) override;
  void acceptSwap() override;
  void rejectSwap() override;

 private:
  using VertexId = std::int32_t;
  static constexpr VertexId top = 0;  // has one child, or none while the set is empty

  struct Vertex {
    // The distance from the root; for a member, that of its parent.
    double level = 0;
    // The resistance to ground from that point, downward.
    double below = 0;
    double inverseFactor = 1;
    NodeId node = noNode;
    VertexId parent = top;
    std::array<VertexId, 2> children{top, top};
  };

  double insert(NodeId tip);
  double erase(VertexId member);
  double updateFrom(VertexId fork);
  Vertex& change(VertexId id);
  void replaceChild(VertexId parent, VertexId old, VertexId replacement);

  const Network& network_;
  const Tree& tree_;
  std::vector<double> levels_;  // of the inner nodes, in preorder
  std::vector<Vertex> vertices_;
  std::map<NodeId, VertexId> members_;

  // The two vertices that the next insertion uses.
  VertexId spareMember_ = 0;
  VertexId spareFork_ = 0;
  // The change on trial.
  std::vector<std::pair<VertexId, Vertex>> undo_;
  std::map<NodeId, VertexId>::iterator leaving_;
  std::map<NodeId, VertexId>::iterator successor_;
};

}  // namespace phylodpp
