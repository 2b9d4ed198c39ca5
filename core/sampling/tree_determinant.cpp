#include "core/sampling/tree_determinant.hpp"

#include <limits>
#include <ranges>
#include <utility>

namespace phylodpp {

TreeDeterminant::TreeDeterminant(const Network& network)
    : network_(network), tree_(network.tree()), levels_(tree_.nodeCount() - tree_.tipCount()) {
  // The root's own resistance is left out, so that a long root edge costs no precision.
  for (NodeId node = 1; node < tree_.nodeCount(); ++node) {
    if (tree_.isTip(node)) continue;
    levels_[tree_.innerIndex(node)] =
        levels_[tree_.innerIndex(tree_.parent(node))] + network.resistance(node);
  }
  TreeDeterminant::clear();
}

void TreeDeterminant::clear() {
  vertices_.assign(3, {});
  spareMember_ = 1;
  spareFork_ = 2;
  members_.clear();
}

TreeDeterminant::Vertex& TreeDeterminant::change(VertexId id) {
  undo_.emplace_back(id, vertices_[id]);
  return vertices_[id];
}

void TreeDeterminant::replaceChild(VertexId parent, VertexId old, VertexId replacement) {
  auto& children = change(parent).children;
  children[children[0] == old ? 0 : 1] = replacement;
  change(replacement).parent = parent;
}

double TreeDeterminant::updateFrom(VertexId fork) {
  const auto branch = [&](const Vertex& from, int side) {
    const Vertex& child = vertices_[from.children[side]];
    return (child.level - from.level) + child.below;
  };
  double ratio = 1;
  for (; fork != top; fork = vertices_[fork].parent) {
    Vertex& vertex = change(fork);
    const double left = branch(vertex, 0);
    const double right = branch(vertex, 1);
    ratio *= (left + right) * vertex.inverseFactor;
    vertex.inverseFactor = 1 / (left + right);
    const double below = left * right * vertex.inverseFactor;
    if (std::exchange(vertex.below, below) == below) return ratio;
  }
  if (network_.unrooted()) return ratio;
  Vertex& vertex = change(top);
  const double factor = network_.resistance(rootNode) + branch(vertex, 0);
  return ratio * factor * std::exchange(vertex.inverseFactor, 1 / factor);
}

double TreeDeterminant::insert(NodeId tip) {
  undo_.clear();
  NodeId junction = tree_.parent(tip);
  const double level = junction == noNode ? 0 : levels_[tree_.innerIndex(junction)];
  const double below = junction == noNode ? 0 : network_.resistance(tip);
  vertices_[spareMember_] = {.level = level, .below = below, .node = tip};
  successor_ = members_.lower_bound(tip);
  if (members_.empty()) {
    replaceChild(top, top, spareMember_);
    return updateFrom(top);
  }

  // The tip meets the members at its common ancestor with a neighbour in preorder.
  const auto before = successor_ == members_.begin() ? members_.end() : std::prev(successor_);
  const NodeId earlier = before == members_.end() ? noNode : before->first;
  const NodeId later =
      successor_ == members_.end() ? std::numeric_limits<NodeId>::max() : successor_->first;
  while (junction > earlier && tree_.end(junction) <= later) junction = tree_.parent(junction);
  VertexId sibling = (junction <= earlier ? before : successor_)->second;
  while (vertices_[vertices_[sibling].parent].node > junction) sibling = vertices_[sibling].parent;

  const VertexId parent = vertices_[sibling].parent;
  vertices_[spareFork_] = {.level = levels_[tree_.innerIndex(junction)],
                           .below = -1,
                           .node = junction,
                           .children = {sibling, spareMember_}};
  vertices_[spareMember_].parent = spareFork_;
  change(sibling).parent = spareFork_;
  replaceChild(parent, sibling, spareFork_);
  return updateFrom(spareFork_);
}

double TreeDeterminant::erase(VertexId member) {
  const VertexId forkId = vertices_[member].parent;
  const Vertex& fork = vertices_[forkId];
  replaceChild(fork.parent, forkId, fork.children[fork.children[0] == member ? 1 : 0]);
  return fork.inverseFactor * updateFrom(fork.parent);
}

double TreeDeterminant::add(TipIndex tip) {
  const double ratio = insert(tree_.tipNode(tip));
  members_.emplace_hint(successor_, tree_.tipNode(tip), spareMember_);
  spareMember_ = static_cast<VertexId>(vertices_.size());
  spareFork_ = spareMember_ + 1;
  vertices_.resize(vertices_.size() + 2);
  return ratio;
}

double TreeDeterminant::gain(TipIndex tip) {
  const double ratio = insert(tree_.tipNode(tip));
  rejectSwap();
  return ratio;
}

// Inserting first means that the set is never empty.
double TreeDeterminant::trySwap(TipIndex out, TipIndex in) {
  leaving_ = members_.find(tree_.tipNode(out));
  const double ratio = insert(tree_.tipNode(in));
  return ratio * erase(leaving_->second);
}

void TreeDeterminant::acceptSwap() {
  if (successor_ == leaving_) ++successor_;
  auto entry = members_.extract(leaving_);
  entry.key() = vertices_[spareMember_].node;
  std::swap(entry.mapped(), spareMember_);
  spareFork_ = vertices_[spareMember_].parent;
  members_.insert(successor_, std::move(entry));
}

void TreeDeterminant::rejectSwap() {
  for (const auto& [id, vertex] : std::views::reverse(undo_)) vertices_[id] = vertex;
}

}  // namespace phylodpp
