#include "core/sampling/tree_determinant.hpp"

#include <limits>
#include <utility>

#include "core/base/short_calls.hpp"

namespace phylodpp {

TreeDeterminant::TreeDeterminant(const Network& network)
    : network_(network),
      tree_(network.tree()),
      levels_(tree_.nodeCount() - tree_.tipCount()),
      members_(tree_.tipCount()) {
  // The root's own resistance is left out, so that a long root edge costs no precision.
  std::vector<double> levelsByDepth(tree_.height() + 1);
  forEachIn(1, tree_.nodeCount(), [&](NodeId node) {
    if (tree_.isTip(node)) return;
    double* const level = &levelsByDepth[tree_.depth(node)];
    levels_[tree_.innerIndex(node)] = *level = level[-1] + network.resistance(node);
  });
  if (tree_.height() > 200) addJumps();
  TreeDeterminant::clear();
}

// One pointer a node, spaced like skew binary numbers, reaches any ancestor in O(log depth) moves
// (Myers 1983).
void TreeDeterminant::addJumps() {
  jumps_.resize(levels_.size());
  for (NodeId node = 1; node < tree_.nodeCount(); ++node) {
    if (tree_.isTip(node)) continue;
    const NodeId parent = tree_.parent(node);
    const Jump once = jumps_[tree_.innerIndex(parent)];
    const Jump twice = jumps_[tree_.innerIndex(once.to)];
    const bool even = tree_.depth(parent) + tree_.depth(twice.to) == 2 * tree_.depth(once.to);
    const double own = network_.resistance(node);
    jumps_[tree_.innerIndex(node)] =
        even ? Jump{twice.to, own + once.resistance + twice.resistance} : Jump{parent, own};
  }
}

// The lowest ancestor of `tip` that holds one of the nodes before and after it.
NodeId TreeDeterminant::junctionOf(NodeId tip, NodeId earlier, NodeId later) const {
  const auto holdsNeither = [&](NodeId node) { return node > earlier && tree_.end(node) <= later; };
  NodeId junction = tree_.parent(tip);
  while (holdsNeither(junction)) {
    const NodeId far = jumps_.empty() ? noNode : jumps_[tree_.innerIndex(junction)].to;
    junction = far != noNode && holdsNeither(far) ? far : tree_.parent(junction);
  }
  return junction;
}

// A short stem far from the root is lost in the rounding of the levels, so it is added up instead.
double TreeDeterminant::stemBetween(const Vertex& lower, const Vertex& upper) const {
  constexpr double leastReliable = 1e-8;
  const double difference = lower.level - upper.level;
  if (difference >= leastReliable * lower.level) return difference;
  double sum = 0;
  NodeId node = tree_.isTip(lower.node) ? tree_.parent(lower.node) : lower.node;
  while (node != upper.node) {
    Jump jump{tree_.parent(node), network_.resistance(node)};
    if (!jumps_.empty() && jumps_[tree_.innerIndex(node)].to >= upper.node)
      jump = jumps_[tree_.innerIndex(node)];
    sum += jump.resistance;
    node = jump.to;
  }
  return sum;
}

void TreeDeterminant::clear() {
  vertices_.assign(3, {});
  changes_.resize(vertices_.size());
  spareMember_ = 1;
  spareFork_ = 2;
  members_.clear();
}

TreeDeterminant::Vertex TreeDeterminant::memberFor(TipIndex tip) const {
  const NodeId node = tree_.tipNode(tip);
  if (node == rootNode) return {{}, 0, node};
  return {{0, network_.resistance(node)}, levels_[tree_.innerIndex(tree_.parent(node))], node};
}

// On a large tree a swap mostly waits for memory, and wasm has no prefetch instruction. So this
// reads what the next swaps will need, for many tips side by side, and their waits overlap. It
// saves a quarter of a whole run of the paper's chain on a million tips.
void TreeDeterminant::expect(const Upcoming& tips) {
  constexpr NodeId nodesInCache = 1 << 16;
  constexpr int ancestors = 6;
  if (tree_.nodeCount() < nodesInCache) return;
  std::array<NodeId, Upcoming().size()> nodes;
  double sum = 0;
  for (std::size_t at = 0; at < tips.size(); ++at) nodes[at] = tree_.tipNode(tips[at]);
  for (NodeId& node : nodes) {
    sum += tree_.length(node) + tree_.end(node);
    node = tree_.parent(node);
  }
  for (int round = 0; round < ancestors; ++round) {
    for (NodeId& node : nodes) {
      sum += levels_[tree_.innerIndex(node)] + tree_.end(node);
      node = std::max(tree_.parent(node), rootNode);
    }
  }
  fetched_ = sum;
}

void TreeDeterminant::replaceChild(VertexId parent, VertexId old, VertexId replacement) {
  vertices_[parent].children ^= old ^ replacement;
  vertices_[replacement].parent = parent;
}

// Cuts a member and its fork out, and returns the vertex that takes the fork's place.
TreeDeterminant::VertexId TreeDeterminant::bypass(VertexId member) {
  const VertexId fork = vertices_[member].parent;
  const VertexId sibling = siblingOf(member);
  replaceChild(vertices_[fork].parent, fork, sibling);
  return sibling;
}

// The vertex `id` stands where `replaced` stood. Returns what that does to the factors above it.
//
// The new resistance goes up as a fraction, so that no level waits for a division. Its denominator
// is the product of the new factors.
double TreeDeterminant::carryUp(VertexId id, Arm replaced) {
  constexpr double negligible = 1e-13;
  constexpr double farFromOne = 1e100;
  Vertex* const vertices = vertices_.data();
  Change* change = changes_.data() + changeCount_;
  Arm current = vertices[id];
  double numerator = current.below;
  double newFactors = 1;
  double oldFactors = 1;
  double ratio = 1;
  VertexId forkId = vertices[id].parent;
  for (; forkId != top; id = std::exchange(forkId, vertices[forkId].parent)) {
    Vertex& fork = vertices[forkId];
    const double beside = vertices[fork.children ^ id].whole();
    const double branch = numerator + current.stem * newFactors;
    numerator = branch * beside;
    newFactors = branch + beside * newFactors;
    oldFactors *= replaced.whole() + beside;
    replaced = fork;
    current = {fork.stem, numerator / newFactors};
    if (std::abs(current.below - replaced.below) <= negligible * replaced.below) break;
    *change++ = {forkId, std::exchange(fork.below, current.below)};
    if (newFactors > 1 / farFromOne && newFactors < farFromOne) continue;
    ratio *= std::exchange(newFactors, 1) / std::exchange(oldFactors, 1);
    numerator = current.below;
  }
  changeCount_ = static_cast<std::int32_t>(change - changes_.data());
  ratio *= newFactors / oldFactors;
  if (forkId != top || network_.unrooted()) return ratio;
  const double atRoot = network_.resistance(rootNode);
  return ratio * (atRoot + current.whole()) / (atRoot + replaced.whole());
}

double TreeDeterminant::insert(TipIndex tip) {
  changeCount_ = 0;
  Vertex& member = vertices_[spareMember_] = memberFor(tip);
  if (members_.empty()) {
    member.stem = member.level;
    return network_.unrooted() ? 1 : network_.resistance(rootNode) + member.whole();
  }

  // The tip meets the members at its common ancestor with a neighbour in preorder.
  const VertexId before = members_.before(tip);
  const VertexId after = members_.after(tip);
  const NodeId earlier = before == OrderedKeys::none ? noNode : vertices_[before].node;
  const NodeId later =
      after == OrderedKeys::none ? std::numeric_limits<NodeId>::max() : vertices_[after].node;
  const NodeId junction = junctionOf(member.node, earlier, later);
  VertexId siblingId = junction <= earlier ? before : after;
  while (vertices_[vertices_[siblingId].parent].node > junction) {
    siblingId = vertices_[siblingId].parent;
  }

  Vertex& sibling = vertices_[siblingId];
  Vertex& fork = vertices_[spareFork_] = {
      {}, levels_[tree_.innerIndex(junction)], junction, top, siblingId ^ spareMember_};
  const Arm replaced = sibling;
  stemBeforeInsert_ = std::exchange(sibling.stem, stemBetween(sibling, fork));
  member.stem = stemBetween(member, fork);
  fork.stem = stemBetween(fork, vertices_[sibling.parent]);
  const double factor = member.whole() + sibling.whole();
  fork.below = member.whole() * sibling.whole() / factor;
  replaceChild(sibling.parent, siblingId, spareFork_);
  member.parent = sibling.parent = spareFork_;
  return factor * carryUp(spareFork_, replaced);
}

void TreeDeterminant::undoInsert() {
  while (changeCount_ > 0) {
    const Change& change = changes_[--changeCount_];
    vertices_[change.vertex].below = change.below;
  }
  if (!members_.empty()) vertices_[bypass(spareMember_)].stem = stemBeforeInsert_;
}

double TreeDeterminant::add(TipIndex tip) {
  const double ratio = insert(tip);
  members_.insert(tip, spareMember_);
  spareMember_ = static_cast<VertexId>(vertices_.size());
  spareFork_ = spareMember_ + 1;
  vertices_.resize(vertices_.size() + 2);
  changes_.resize(vertices_.size());
  return ratio;
}

double TreeDeterminant::gain(TipIndex tip) {
  const double ratio = insert(tip);
  undoInsert();
  return ratio;
}

// Inserting first means that the set is never empty.
double TreeDeterminant::trySwap(TipIndex out, TipIndex in) {
  leaving_ = out;
  entering_ = in;
  const VertexId memberId = members_.at(out);
  const double ratio = insert(in);
  const Vertex& member = vertices_[memberId];
  const Vertex& fork = vertices_[member.parent];
  const VertexId siblingId = bypass(memberId);
  Vertex& sibling = vertices_[siblingId];
  const double factor = member.whole() + sibling.whole();
  stemBeforeRemoval_ = std::exchange(sibling.stem, stemBetween(sibling, vertices_[sibling.parent]));
  return ratio / factor * carryUp(siblingId, fork);
}

void TreeDeterminant::acceptSwap() {
  members_.insert(entering_, std::exchange(spareMember_, members_.at(leaving_)));
  members_.erase(leaving_);
  spareFork_ = vertices_[spareMember_].parent;
}

void TreeDeterminant::rejectSwap() {
  const VertexId member = members_.at(leaving_);
  const VertexId fork = vertices_[member].parent;
  const VertexId sibling = siblingOf(member);
  replaceChild(vertices_[fork].parent, sibling, fork);
  vertices_[sibling].parent = fork;
  vertices_[sibling].stem = stemBeforeRemoval_;
  undoInsert();
}

}  // namespace phylodpp
