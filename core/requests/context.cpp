#include "core/requests/context.hpp"

#include <algorithm>
#include <limits>
#include <queue>

#include "core/base/short_calls.hpp"

namespace phylodpp {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// Each node's children, those with the nearest wanted tip first. A search then opens a fork of a
// million children one child at a time.
class SortedChildren {
 public:
  SortedChildren(const Tree& tree, std::span<const TipIndex> wanted)
      : tree_(tree), reach_(tree.nodeCount(), never), starts_(tree.nodeCount(), -1) {
    for (const TipIndex tip : wanted) reach_[tree.tipNode(tip)] = 0;
    forEachBackIn(1, tree.nodeCount(), [&](NodeId node) {
      reach_[node] += tree.length(node);
      reach_[tree.parent(node)] = std::min(reach_[tree.parent(node)], reach_[node]);
    });
  }

  // From the node's parent to the nearest wanted tip in the node's clade.
  double reach(NodeId node) const { return reach_[node]; }
  // noNode after a fork's last child.
  NodeId at(std::int32_t place) const { return children_[place]; }

  std::int32_t firstPlace(NodeId fork) {
    if (starts_[fork] >= 0) return starts_[fork];
    starts_[fork] = static_cast<std::int32_t>(children_.size());
    for (NodeId child = fork + 1; child < tree_.end(fork); child = tree_.end(child)) {
      if (reach_[child] < never) children_.push_back(child);
    }
    std::sort(children_.begin() + starts_[fork], children_.end(), [&](NodeId a, NodeId b) {
      return std::pair(reach_[a], a) < std::pair(reach_[b], b);
    });
    children_.push_back(noNode);
    return starts_[fork];
  }

 private:
  const Tree& tree_;
  std::vector<double> reach_;
  std::vector<std::int32_t> starts_;
  std::vector<NodeId> children_;
};

// A child that the search has yet to enter, or the way up from `node` if `place` is -1.
struct Lead {
  double least;  // no wanted tip that way is nearer
  double toFork;
  NodeId node;
  std::int32_t place;

  // Among equals, down comes before up and deep before shallow, which reaches a tip soonest.
  bool operator<(const Lead& other) const {
    return std::tuple(least, place < 0, other.node) >
           std::tuple(other.least, other.place < 0, node);
  }
};

}  // namespace

std::vector<TipIndex> contextOf(const Tree& tree, std::span<const TipIndex> focal,
                                std::span<const TipIndex> others, TipIndex count, double reach) {
  SortedChildren children(tree, others);
  std::vector<bool> isFound(tree.tipCount());
  // A hair more, so that 0.1 + 0.2 lies within 0.3.
  reach *= 1 + 1e-12;
  for (const TipIndex tip : focal) {
    const NodeId start = tree.tipNode(tip);
    std::priority_queue<Lead> leads;
    const auto leadDown = [&](std::int32_t place, double toFork) {
      if (children.at(place) != noNode && tree.contains(children.at(place), start)) ++place;
      if (const NodeId child = children.at(place); child != noNode)
        leads.push({toFork + children.reach(child), toFork, child, place});
    };
    const auto leadUp = [&](NodeId node, double toNode) {
      const double toFork = toNode + tree.length(node);
      if (node != rootNode) leads.push({toFork, toFork, node, -1});
    };
    leadUp(start, 0);
    for (TipIndex found = 0; found < count && !leads.empty() && leads.top().least <= reach;) {
      const Lead lead = leads.top();
      leads.pop();
      if (lead.place < 0) {
        leadUp(tree.parent(lead.node), lead.toFork);
        leadDown(children.firstPlace(tree.parent(lead.node)), lead.toFork);
        continue;
      }
      leadDown(lead.place + 1, lead.toFork);
      if (tree.isTip(lead.node)) {
        isFound[tree.firstTip(lead.node)] = true;
        ++found;
      } else {
        leadDown(children.firstPlace(lead.node), lead.toFork + tree.length(lead.node));
      }
    }
  }
  std::vector<TipIndex> context;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    if (isFound[tip]) context.push_back(tip);
  }
  return context;
}

}  // namespace phylodpp
