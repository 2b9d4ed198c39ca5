#include "core/selection/circulation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace phylodpp {
namespace {

constexpr std::int32_t none = -1;

// The basis is a forest in which every node can send flow to its root. That rules out cycling
// (Cunningham 1976). The roots hang from one extra node, which no flow can leave.
class Simplex {
 public:
  Simplex(std::int32_t nodeCount, std::span<Arc> arcs)
      : arcs_(arcs), nodes_(nodeCount + 1), potentials_(nodeCount + 1) {
    for (std::int32_t node = 0; node < nodeCount; ++node) {
      hang(node, nodeCount, nullptr);
      nodes_[node].depth = 1;
    }
  }

  // Enters the most promising arc of each block, until a whole turn finds none.
  std::vector<std::int64_t> solve() && {
    const auto block = static_cast<std::size_t>(std::sqrt(arcs_.size())) + 1;
    for (std::size_t idle = 0, next = 0; idle < arcs_.size();) {
      Arc* best = nullptr;
      std::int64_t bestGain = 0;
      for (std::size_t seen = 0; seen < block; ++seen) {
        Arc& arc = arcs_[next];
        next = next + 1 == arcs_.size() ? 0 : next + 1;
        const std::int64_t gain = arc.flow == 0 ? -reducedCost(arc) : reducedCost(arc);
        if (gain <= bestGain) continue;
        best = &arc;
        bestGain = gain;
      }
      idle = best != nullptr ? 0 : idle + block;
      if (best != nullptr) pivot(*best);
    }
    potentials_.pop_back();
    return std::move(potentials_);
  }

 private:
  struct Node {
    Arc* toParent = nullptr;  // null for a root
    std::int32_t parent = none;
    std::int32_t depth = 0;
    std::int32_t firstChild = none;
    std::int32_t previous = none;
    std::int32_t next = none;
  };

  std::int64_t reducedCost(const Arc& arc) const {
    return arc.cost + potentials_[arc.from] - potentials_[arc.to];
  }

  std::int32_t room(std::int32_t node, bool upward) const {
    const Arc* arc = nodes_[node].toParent;
    if (arc == nullptr) return upward ? std::numeric_limits<std::int32_t>::max() : 0;
    return (arc->from == node) == upward ? arc->capacity - arc->flow : arc->flow;
  }

  void sendUp(std::int32_t node, std::int32_t top, std::int32_t amount) {
    for (; node != top; node = nodes_[node].parent) {
      Arc& arc = *nodes_[node].toParent;
      arc.flow += arc.from == node ? amount : -amount;
    }
  }

  std::int32_t commonAncestor(std::int32_t one, std::int32_t other) const {
    while (one != other) {
      std::int32_t& deeper = nodes_[one].depth > nodes_[other].depth ? one : other;
      deeper = nodes_[deeper].parent;
    }
    return one;
  }

  void hang(std::int32_t node, std::int32_t parent, Arc* arc) {
    Node& own = nodes_[node];
    if (own.parent != none) {
      (own.previous == none ? nodes_[own.parent].firstChild : nodes_[own.previous].next) = own.next;
      if (own.next != none) nodes_[own.next].previous = own.previous;
    }
    own.toParent = arc;
    own.parent = parent;
    own.previous = none;
    own.next = std::exchange(nodes_[parent].firstChild, node);
    if (own.next != none) nodes_[own.next].previous = node;
  }

  void shiftBelow(std::int32_t top, std::int64_t change) {
    for (std::int32_t node = top;;) {
      potentials_[node] += change;
      nodes_[node].depth = nodes_[nodes_[node].parent].depth + 1;
      if (nodes_[node].firstChild != none) {
        node = nodes_[node].firstChild;
        continue;
      }
      while (node != top && nodes_[node].next == none) node = nodes_[node].parent;
      if (node == top) return;
      node = nodes_[node].next;
    }
  }

  // Flow goes down from the top to `tail`, across the arc, and up from `head`. The last arc on
  // that way to run out of room leaves the basis.
  void pivot(Arc& entering) {
    const bool fills = entering.flow == 0;
    const std::int32_t tail = fills ? entering.from : entering.to;
    const std::int32_t head = fills ? entering.to : entering.from;
    const std::int32_t top = commonAncestor(tail, head);
    std::int32_t amount = entering.capacity;
    std::int32_t cutAt = none;
    std::int32_t moved = none;
    for (const bool upward : {false, true}) {
      const std::int32_t end = upward ? head : tail;
      for (std::int32_t node = end; node != top; node = nodes_[node].parent) {
        const std::int32_t left = room(node, upward);
        if (left > amount || (left == amount && !upward)) continue;
        amount = left;
        cutAt = node;
        moved = end;
      }
    }
    if (amount > 0) {
      entering.flow += fills ? amount : -amount;
      sendUp(tail, top, -amount);
      sendUp(head, top, amount);
    }
    if (cutAt == none) return;

    std::int32_t parent = moved == tail ? head : tail;
    Arc* arc = &entering;
    for (std::int32_t node = moved; parent != cutAt;) {
      const Node before = nodes_[node];
      hang(node, parent, arc);
      arc = before.toParent;
      parent = std::exchange(node, before.parent);
    }
    shiftBelow(moved, moved == entering.to ? reducedCost(entering) : -reducedCost(entering));
  }

  std::span<Arc> arcs_;
  std::vector<Node> nodes_;
  std::vector<std::int64_t> potentials_;
};

}  // namespace

std::vector<std::int64_t> circulateCheaply(std::int32_t nodeCount, std::span<Arc> arcs) {
  return Simplex(nodeCount, arcs).solve();
}

}  // namespace phylodpp
