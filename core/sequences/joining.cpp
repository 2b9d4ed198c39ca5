#include "core/sequences/joining.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

namespace phylodpp {
namespace {

using Four [[gnu::vector_size(16)]] = float;

// The least of row[at] - offsets[at] before `end`.
float leastDifference(const float* row, const float* offsets, std::int32_t end) {
  constexpr float none = std::numeric_limits<float>::infinity();
  Four lanes{none, none, none, none};
  std::int32_t at = 0;
  for (; at + 4 <= end; at += 4) {
    Four distances;
    Four taken;
    std::memcpy(&distances, row + at, sizeof(Four));
    std::memcpy(&taken, offsets + at, sizeof(Four));
    distances -= taken;
    lanes = distances < lanes ? distances : lanes;
  }
  float least = std::min({lanes[0], lanes[1], lanes[2], lanes[3]});
  for (; at < end; ++at) least = std::min(least, row[at] - offsets[at]);
  return least;
}

// The clusters that are left fill the first rows and columns of the matrix.
class Joiner {
 public:
  Joiner(std::vector<float> distances, std::int32_t count)
      : distances_(std::move(distances)), width_(count), left_(count), sums_(count), means_(count) {
    for (std::int32_t leaf = 0; leaf < count; ++leaf) {
      nodes_.push_back(tree_.addNode());
      row(leaf)[leaf] = 0;
      sums_[leaf] = std::accumulate(row(leaf), row(leaf) + count, 0.0);
    }
  }

  JoinedTree finish() && {
    while (left_ > 2) joinBestPair();
    tree_.parents[nodes_[1]] = nodes_[0];
    tree_.lengths[nodes_[1]] = std::max(0.0F, row(0)[1]);
    tree_.hangFrom(0);
    return std::move(tree_);
  }

 private:
  float* row(std::int32_t cluster) { return &distances_[std::size_t{1} * cluster * width_]; }

  [[gnu::noinline]] void joinBestPair() {
    for (std::int32_t at = 0; at < left_; ++at) means_[at] = sums_[at] / (left_ - 2);
    std::int32_t second = 1;
    float best = std::numeric_limits<float>::infinity();
    for (std::int32_t at = 1; at < left_; ++at) {
      const float score = leastDifference(row(at), means_.data(), at) - means_[at];
      if (score < best) std::tie(best, second) = std::pair(score, at);
    }
    const float least = leastDifference(row(second), means_.data(), second);
    std::int32_t first = 0;
    while (first + 1 < second && row(second)[first] - means_[first] != least) ++first;
    join(first, second);
  }

  // The new cluster takes the place of `first`, and the last takes that of `second`.
  void join(std::int32_t first, std::int32_t second) {
    const float apart = row(first)[second];
    const float span = std::max(0.0F, apart);
    const float toFirst = std::clamp((apart + means_[first] - means_[second]) / 2, 0.0F, span);
    const std::int32_t node = tree_.addNode();
    tree_.parents[nodes_[first]] = tree_.parents[nodes_[second]] = node;
    tree_.lengths[nodes_[first]] = toFirst;
    tree_.lengths[nodes_[second]] = span - toFirst;
    nodes_[first] = node;

    sums_[first] = 0;
    for (std::int32_t other = 0; other < left_; ++other) {
      if (other == first || other == second) continue;
      const float both = row(first)[other] + row(second)[other];
      const float joined = (both - apart) / 2;
      sums_[other] += static_cast<double>(joined) - both;
      sums_[first] += joined;
      row(first)[other] = row(other)[first] = joined;
    }
    --left_;
    for (std::int32_t other = 0; other < left_; ++other) {
      row(second)[other] = row(other)[second] = row(left_)[other];
    }
    sums_[second] = sums_[left_];
    nodes_[second] = nodes_[left_];
  }

  std::vector<float> distances_;
  std::int32_t width_;
  std::int32_t left_;
  std::vector<double> sums_;
  std::vector<float> means_;
  std::vector<std::int32_t> nodes_;
  JoinedTree tree_;
};

}  // namespace

std::int32_t JoinedTree::addNode(std::int32_t parent, float length) {
  parents.push_back(parent);
  lengths.push_back(length);
  return nodeCount() - 1;
}

void JoinedTree::hangFrom(std::int32_t node) {
  std::int32_t below = -1;
  float length = 0;
  while (node >= 0) {
    std::swap(lengths[node], length);
    below = std::exchange(node, std::exchange(parents[node], below));
  }
}

std::vector<std::int32_t> JoinedTree::preorder() const {
  std::vector<std::int32_t> lastChild(parents.size(), -1);
  std::vector<std::int32_t> earlierSibling(parents.size(), -1);
  std::vector<std::int32_t> waiting;
  for (std::int32_t node = 0; node < nodeCount(); ++node) {
    if (parents[node] < 0)
      waiting.push_back(node);
    else
      earlierSibling[node] = std::exchange(lastChild[parents[node]], node);
  }
  std::vector<std::int32_t> order;
  while (!waiting.empty()) {
    order.push_back(waiting.back());
    waiting.pop_back();
    for (auto child = lastChild[order.back()]; child >= 0; child = earlierSibling[child]) {
      waiting.push_back(child);
    }
  }
  return order;
}

std::vector<double> JoinedTree::depths() const {
  std::vector<double> below(parents.size());
  for (const std::int32_t node : preorder()) {
    if (parents[node] >= 0) below[node] = below[parents[node]] + lengths[node];
  }
  return below;
}

JoinedTree joinNeighbours(std::vector<float> distances, std::int32_t count) {
  return Joiner(std::move(distances), count).finish();
}

}  // namespace phylodpp
