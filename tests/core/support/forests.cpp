#include "tests/core/support/forests.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

namespace phylodpp::testing {
namespace {

using Real = long double;

// The tree that joins the eligible tips, without vertices of degree 2.
class NaiveSpread {
 public:
  NaiveSpread(const Tree& tree, const Set& eligible) : tree_(tree), links_(tree.nodeCount() + 1) {
    for (NodeId node = 1; node < tree.nodeCount(); ++node)
      link(node, tree.parent(node), tree.length(node));
    for (const TipIndex tip : eligible) tips_.insert(tree.tipNode(tip));
    for (NodeId round = 0; round < tree.nodeCount(); ++round) {
      for (NodeId node = rootNode; node < tree.nodeCount(); ++node) {
        if (!tips_.contains(node) && links_[node].size() <= 2) dissolve(node);
      }
    }
    for (const auto& around : links_) {
      for (const auto& [other, length] : around) unit_ += length / 2 / std::ssize(tips_);
    }
  }

  CutWeights weights() {
    result_.qualities.assign(tree_.tipCount(), 1);
    if (unit_ > 0) {
      descend(noNode, centre(), 1);
      return result_;
    }
    for (const NodeId tip : tips_) result_.edges.push_back({tip, tree_.nodeCount(), 1});
    return result_;
  }

 private:
  struct Path {
    Real tips = 0;
    Real depth = 0;
    Real worth = 0;
    Real appeal() const { return std::pow(tips * (worth + 1) / std::pow(depth + 1, 2), 2); }
  };

  void link(NodeId one, NodeId other, Real length) {
    links_[one][other] = links_[other][one] = length;
  }

  void dissolve(NodeId node) {
    const std::map<NodeId, Real> around = std::exchange(links_[node], {});
    for (const auto& [other, length] : around) links_[other].erase(node);
    if (around.size() < 2) return;
    const auto [first, second] = std::pair(*around.begin(), *around.rbegin());
    link(first.first, second.first, first.second + second.second);
  }

  // Of the branch from `from` to `to`, and all beyond it.
  // NOLINTNEXTLINE(misc-no-recursion): an oracle follows the definition, on tiny trees
  Path pathAlong(NodeId from, NodeId to) const {
    Path path{tips_.contains(to) ? 1.0L : 0.0L};
    for (const auto& [next, chance] : chancesAt(from, to)) {
      const Path on = pathAlong(to, next);
      path = {path.tips + on.tips, path.depth + chance * on.depth, path.worth + chance * on.worth};
    }
    const Real length = links_[from].at(to) / unit_;
    return {path.tips, path.depth + length, path.worth + length * std::sqrt(path.tips)};
  }

  // NOLINTNEXTLINE(misc-no-recursion): an oracle follows the definition, on tiny trees
  std::map<NodeId, Real> chancesAt(NodeId from, NodeId node) const {
    std::map<NodeId, Real> chances;
    Real sum = 0;
    for (const auto& [next, length] : links_[node]) {
      if (next != from) sum += chances[next] = pathAlong(node, next).appeal();
    }
    for (auto& [next, chance] : chances) chance /= sum;
    return chances;
  }

  // A branch that halves the tips gets a new vertex, with the whole length on either side.
  NodeId centre() {
    for (NodeId node = rootNode;; ++node) {
      Real most = 0;
      NodeId toward = noNode;
      for (const auto& [next, length] : links_[node]) {
        const Real tips = pathAlong(node, next).tips;
        if (tips > most) std::tie(most, toward) = std::pair(tips, next);
      }
      if (toward == noNode || 2 * most > std::ssize(tips_)) continue;
      if (2 * most < std::ssize(tips_)) return node;
      const Real length = links_[node][toward];
      links_[node].erase(toward);
      links_[toward].erase(node);
      for (const NodeId end : {node, toward}) link(end, tree_.nodeCount(), length);
      return tree_.nodeCount();
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion): an oracle follows the definition, on tiny trees
  void descend(NodeId from, NodeId node, Real share) {
    if (tips_.contains(node)) result_.qualities[tree_.firstTip(node)] = share;
    for (const auto& [next, chance] : chancesAt(from, node)) {
      const Path path = pathAlong(node, next);
      const Real below = std::max(share * chance, 1e-12L * path.tips);
      const Real length = links_[node][next] / unit_;
      Real siblingsWorth = 0;
      for (const auto& [sibling, unused] : chancesAt(from, node))
        siblingsWorth += sibling == next ? 0 : pathAlong(node, sibling).worth;
      const Real limited = std::min(path.worth, 4 * siblingsWorth);
      const Real missed = std::pow(1 - chance, 2);
      const Real gain = limited + (path.worth - limited) * missed;
      const Real steep = length > 0 ? std::pow(gain, 8) * missed / path.depth : 0;
      result_.edges.push_back({node, next, length * (steep + 1e-14L) / below});
      descend(node, next, below);
    }
  }

  const Tree& tree_;
  std::vector<std::map<NodeId, Real>> links_;
  std::set<NodeId> tips_;
  Real unit_ = 0;
  CutWeights result_;
};

}  // namespace

CutWeights lengthWeights(const Tree& tree) {
  CutWeights weights{{}, std::vector<Real>(tree.tipCount(), 1)};
  for (NodeId node = 1; node < tree.nodeCount(); ++node)
    weights.edges.push_back({tree.parent(node), node, tree.length(node)});
  return weights;
}

CutWeights naiveSpreadWeights(const Tree& tree, const Set& eligible) {
  return NaiveSpread(tree, eligible).weights();
}

std::vector<Real> forestMasses(const Tree& tree, CutWeights weights, const std::vector<Set>& sets) {
  const auto isTip = [&](NodeId node) { return node < tree.nodeCount() && tree.isTip(node); };
  for (auto& [from, to, weight] : weights.edges) {
    if (weight == 0 && (isTip(from) || isTip(to))) weight = 1e-100L;
  }
  std::vector<Real> masses(sets.size());
  std::vector<char> isCut(weights.edges.size());
  std::fill_n(isCut.begin(), sets.front().size() - 1, 1);
  std::vector<NodeId> pieces(tree.nodeCount() + 1);
  do {
    Real product = 1;
    for (std::size_t at = 0; at < isCut.size(); ++at)
      product *= isCut[at] != 0 ? weights.edges[at].weight : 1;
    if (product == 0) continue;
    std::iota(pieces.begin(), pieces.end(), 0);
    for (std::size_t at = 0; at < isCut.size(); ++at) {
      const auto [from, to, weight] = weights.edges[at];
      if (isCut[at] == 0) std::ranges::replace(pieces, NodeId{pieces[to]}, NodeId{pieces[from]});
    }
    for (std::size_t at = 0; at < sets.size(); ++at) {
      std::uint64_t reached = 0;
      for (const TipIndex tip : sets[at]) reached |= std::uint64_t{1} << pieces[tree.tipNode(tip)];
      if (std::popcount(reached) == std::ssize(sets[at])) masses[at] += product;
    }
  } while (std::ranges::prev_permutation(isCut).found);
  for (std::size_t at = 0; at < sets.size(); ++at) {
    for (const TipIndex tip : sets[at]) masses[at] *= weights.qualities[tip];
  }
  return masses;
}

}  // namespace phylodpp::testing
