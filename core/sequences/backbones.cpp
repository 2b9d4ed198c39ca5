#include "core/sequences/backbones.hpp"

#include <algorithm>
#include <limits>

#include "core/base/random.hpp"

namespace phylodpp {
namespace {

// A leaf that is not in the tree yet, with its distances to the two ends of its edge.
struct Waiting {
  std::int32_t leaf;
  float toUpper;
  float toLower;
};

// An edge, known by its lower node, and the leaves that belong somewhere along it.
struct Edge {
  std::int32_t lower;
  std::vector<Waiting> waiting;
  // How many backbones in a row have left most of these leaves on one edge.
  std::int32_t stalls = 0;
};

// In a backbone, the edge's two ends are the first two leaves.
constexpr std::int32_t upperEnd = 0;
constexpr std::int32_t lowerEnd = 1;
constexpr std::int32_t ends = 2;

// Finds the edge of a backbone where a leaf adds the least balanced length (Desper and Gascuel
// 2002), in two sweeps.
class EdgeFinder {
 public:
  explicit EdgeFinder(const JoinedTree& backbone) : tree_(backbone) {
    std::vector<std::int32_t> firstChild(tree_.nodeCount(), -1);
    std::vector<std::int32_t> secondChild = firstChild;
    for (std::int32_t node = lowerEnd; node < tree_.nodeCount(); ++node) {
      const std::int32_t parent = tree_.parents[node];
      (firstChild[parent] < 0 ? firstChild : secondChild)[parent] = node;
    }
    top_ = firstChild[upperEnd];
    for (const std::int32_t node : tree_.preorder()) {
      if (secondChild[node] >= 0) forks_.push_back({node, firstChild[node], secondChild[node]});
    }
  }

  // Where the distances to the backbone's leaves go.
  float* toLeaves() { return toNode_.data(); }

  // Gives the edge's lower node, and sets the leaf's distances to the ends of that edge.
  [[gnu::noinline]] std::int32_t place(Waiting& leaf) {
    toNode_[lowerEnd] = leaf.toLower;
    const auto viaChild = [&](std::int32_t child) { return toNode_[child] - tree_.lengths[child]; };
    for (auto fork = forks_.rbegin(); fork != forks_.rend(); ++fork) {
      toNode_[fork->node] = (viaChild(fork->first) + viaChild(fork->second)) / 2;
    }
    toParent_[top_] = leaf.toUpper;
    // At a polytomy several edges tie, and relatives must all take the same one.
    const float rounding = 1e-4F * std::max({leaf.toUpper, leaf.toLower, toNode_[top_]});
    std::int32_t best = top_;
    float least = costs_[top_] = 0;
    for (const auto [node, first, second] : forks_) {
      const float viaParent = toParent_[node] - tree_.lengths[node];
      for (const auto [child, sibling] : {std::pair(first, second), std::pair(second, first)}) {
        toParent_[child] = (viaParent + viaChild(sibling)) / 2;
        costs_[child] = costs_[node] + viaChild(child) - viaParent;
        if (costs_[child] < least - rounding) least = costs_[best = child];
      }
    }
    leaf.toUpper = toParent_[best];
    leaf.toLower = toNode_[best];
    return best;
  }

 private:
  struct Fork {
    std::int32_t node;
    std::int32_t first;
    std::int32_t second;
  };

  const JoinedTree& tree_;
  std::vector<Fork> forks_;
  std::int32_t top_ = 0;
  // The distance to a node as the leaves below it tell, and to its parent as all others tell.
  std::vector<float> toNode_ = std::vector<float>(tree_.nodeCount());
  std::vector<float> toParent_ = toNode_;
  std::vector<float> costs_ = toNode_;
};

class Grower {
 public:
  Grower(const SequenceDistances& distances, std::span<const RecordIndex> records,
         std::int32_t backboneSize)
      : distances_(distances), records_(records), backboneSize_(backboneSize) {}

  JoinedTree grow(const Progress& progress) && {
    const auto count = static_cast<std::int32_t>(records_.size());
    for (std::int32_t leaf = 0; leaf < count; ++leaf) tree_.addNode();
    if (count == 1) return std::move(tree_);
    std::vector<float> toFirst(count);
    std::vector<float> toSecond(count);
    distances_.measure(records_[0], records_, toFirst.data());
    distances_.measure(records_[1], records_, toSecond.data());
    tree_.parents[1] = 0;
    tree_.lengths[1] = toFirst[1];
    edges_.push_back({1, {}});
    for (std::int32_t leaf = 2; leaf < count; ++leaf) {
      edges_[0].waiting.push_back({leaf, toFirst[leaf], toSecond[leaf]});
    }
    while (!edges_.empty()) {
      Edge edge = std::move(edges_.back());
      edges_.pop_back();
      if (edge.stalls >= 3 && edge.waiting.size() > largestCrowd())
        deal(edge);
      else
        resolve(edge);
      progress(std::min(1.0, static_cast<double>(tree_.nodeCount() - count + 2) / count));
    }
    return std::move(tree_);
  }

 private:
  std::vector<RecordIndex> recordsOf(std::span<const Waiting> leaves) const {
    std::vector<RecordIndex> records;
    records.reserve(leaves.size());
    for (const Waiting& each : leaves) records.push_back(records_[each.leaf]);
    return records;
  }

  // Moves the backbone's leaves to the front. Most are each the farthest from those before, so
  // that no remote family is scattered over several edges. The random rest divide the crowds.
  void chooseBackbone(std::span<Waiting> leaves, std::int32_t size) {
    const std::int32_t pool = std::min<std::int32_t>(leaves.size(), 16 * size);
    random_.shuffleFront(leaves, pool);
    std::vector<RecordIndex> records = recordsOf(leaves.first(pool));
    std::vector<float> nearest(pool, std::numeric_limits<float>::infinity());
    std::vector<float> toLast(pool);
    const std::int32_t far = 3 * size / 4;
    for (std::int32_t chosen = 1; chosen < far; ++chosen) {
      distances_.measure(records[chosen - 1], std::span(records).subspan(chosen), &toLast[chosen]);
      std::int32_t farthest = chosen;
      for (std::int32_t at = chosen; at < pool; ++at) {
        nearest[at] = std::min(nearest[at], toLast[at]);
        if (nearest[at] > nearest[farthest]) farthest = at;
      }
      std::swap(leaves[chosen], leaves[farthest]);
      std::swap(records[chosen], records[farthest]);
      std::swap(nearest[chosen], nearest[farthest]);
    }
  }

  JoinedTree joinBackbone(std::span<const Waiting> leaves, std::span<const RecordIndex> records,
                          float edgeLength) const {
    const std::size_t width = ends + leaves.size();
    std::vector<float> matrix(width * width);
    matrix[lowerEnd * width + upperEnd] = edgeLength;
    for (std::size_t at = 0; at < leaves.size(); ++at) {
      float* row = &matrix[(ends + at) * width];
      row[upperEnd] = leaves[at].toUpper;
      row[lowerEnd] = leaves[at].toLower;
      distances_.measure(records[at], records.first(at), row + ends);
    }
    for (std::size_t row = 0; row < width; ++row) {
      for (std::size_t at = 0; at < row; ++at) matrix[at * width + row] = matrix[row * width + at];
    }
    return joinNeighbours(std::move(matrix), static_cast<std::int32_t>(width));
  }

  // Puts the backbone in place of the edge above `lower`. Gives its nodes' numbers in the tree.
  std::vector<std::int32_t> splice(const JoinedTree& backbone, std::span<const Waiting> leaves,
                                   std::int32_t lower) {
    std::vector<std::int32_t> nodes{tree_.parents[lower], lower};
    for (const Waiting& each : leaves) nodes.push_back(each.leaf);
    while (std::ssize(nodes) < backbone.nodeCount()) nodes.push_back(tree_.addNode());
    for (std::int32_t node = lowerEnd; node < backbone.nodeCount(); ++node) {
      tree_.parents[nodes[node]] = nodes[backbone.parents[node]];
      tree_.lengths[nodes[node]] = backbone.lengths[node];
    }
    return nodes;
  }

  std::size_t largestCrowd() const { return std::size_t{4} * backboneSize_; }

  // Where the tree is a huge star, as it is for unrelated sequences, backbones do not divide the
  // leaves and the work would be quadratic. So they are dealt to new edges of length 0, in order.
  void deal(Edge& edge) {
    const float length = tree_.lengths[edge.lower];
    double meanLead = 0;
    for (Waiting& each : edge.waiting) {
      meanLead += (each.toUpper - each.toLower) / static_cast<double>(edge.waiting.size());
      each.toUpper = each.toLower = (each.toUpper + each.toLower - length) / 2;
    }
    const float above = std::clamp<float>((length + meanLead) / 2, 0, length);
    std::int32_t last = tree_.addNode(tree_.parents[edge.lower], above);
    std::ranges::sort(edge.waiting, {}, &Waiting::leaf);
    for (std::size_t at = 0; at < edge.waiting.size(); ++at) {
      if (at % largestCrowd() == 0) edges_.push_back({last = tree_.addNode(last), {}});
      edges_.back().waiting.push_back(edge.waiting[at]);
    }
    tree_.parents[edge.lower] = last;
    tree_.lengths[edge.lower] = length - above;
  }

  void resolve(Edge& edge) {
    const std::span<Waiting> all = edge.waiting;
    const std::size_t size = std::min<std::size_t>(all.size(), backboneSize_);
    if (size < all.size()) chooseBackbone(all, static_cast<std::int32_t>(size));
    const std::vector<RecordIndex> records = recordsOf(all.first(size));
    const JoinedTree backbone = joinBackbone(all.first(size), records, tree_.lengths[edge.lower]);
    const std::vector<std::int32_t> nodes = splice(backbone, all.first(size), edge.lower);
    if (size == all.size()) return;

    EdgeFinder finder(backbone);
    std::vector<std::vector<Waiting>> shares(nodes.size());
    for (Waiting& each : all.subspan(size)) {
      distances_.measure(records_[each.leaf], records, finder.toLeaves() + ends);
      const std::int32_t lower = finder.place(each);
      shares[lower].push_back(each);
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      if (shares[node].empty()) continue;
      const bool stalled = 2 * shares[node].size() > all.size();
      edges_.push_back({nodes[node], std::move(shares[node]), stalled ? edge.stalls + 1 : 0});
    }
  }

  const SequenceDistances& distances_;
  std::span<const RecordIndex> records_;
  std::int32_t backboneSize_;
  Random random_{1};
  JoinedTree tree_;
  std::vector<Edge> edges_;
};

}  // namespace

JoinedTree joinByBackbones(const SequenceDistances& distances, std::span<const RecordIndex> records,
                           const Progress& progress, std::int32_t backboneSize) {
  return Grower(distances, records, backboneSize).grow(progress);
}

}  // namespace phylodpp
