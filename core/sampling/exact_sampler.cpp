#include "core/sampling/exact_sampler.hpp"

#include <cmath>

#include "core/sampling/fourier_sweep.hpp"
#include "core/tree/span.hpp"

namespace phylodpp {
namespace {

// Tries on the rest number 1 / sqrt(share), and those on the reserve 2.5 sd, each costing its share
// of the tree. This share minimises the sum; at small sd, plain rejection is cheaper than
// preparing.
double bestReserveShare(const SizeMoments& size) {
  const double deviation = std::sqrt(size.variance);
  return deviation < 4 ? 0 : std::pow(5 * deviation, -2.0 / 3);
}

}  // namespace

ExactSampler::ExactSampler(const Tree& tree, KernelKind kind, const Candidates& candidates,
                           TipIndex k, std::optional<double> reserveShare)
    : tree_(tree),
      network_(tree, kind, candidates),
      tilt_(network_, candidates, k),
      k_(k),
      reserve_{tree.nodeCount(), tree.nodeCount()},
      acceptances_{{{1.0}, {}}} {
  const double share = reserveShare.value_or(bestReserveShare(tilt_.size()));
  if (share == 0) return;
  chooseReserve(share);
  tabulateReserve();
}

// Finds a run with from one to three times the wanted number of tips.
void ExactSampler::chooseReserve(double share) {
  const auto wanted = static_cast<TipIndex>(std::ceil(share * tree_.tipCount()));
  NodeId parent = rootNode;
  for (NodeId child = 1; child < tree_.end(parent);) {
    if (tree_.tipsUnder(child) > 2 * wanted) {
      parent = child++;
    } else {
      child = tree_.end(child);
    }
  }
  reserve_ = {parent + 1, tree_.end(parent)};
  while (tree_.firstTip(reserve_.end) - tree_.firstTip(tree_.end(reserve_.first)) >= wanted) {
    reserve_.first = tree_.end(reserve_.first);
  }
}

void ExactSampler::tabulateReserve() {
  const SizeMoments size = tilt_.sizeWithin(reserve_);
  FourierSweep sweep(tilt_, reserve_, 2 * FourierSweep::tailLength(size) + 2);
  smallestSize_ = std::llround(size.mean) - sweep.period() / 2;
  acceptances_.fill(std::vector<double>(sweep.period()));
  const double conductance = tilt_.runConductance(reserve_.first);
  while (sweep.next()) {
    const ComplexLanes entering = sweep.runConductance() * (conductance > 0 ? 1 / conductance : 0);
    for (int offset = 0; offset < sweep.period(); ++offset) {
      const ComplexLanes term = sweep.termFor(smallestSize_ + offset);
      acceptances_[0][offset] += term.re.sum();
      acceptances_[1][offset] += (term * entering).re.sum();
    }
  }
  const double greatest =
      std::max(std::ranges::max(acceptances_[0]), std::ranges::max(acceptances_[1]));
  for (auto& table : acceptances_) {
    // Rounding noise must not admit a size that the reserve can never have.
    for (double& chance : table) chance = chance > 1e-11 ? chance / greatest : 0;
  }
}

double ExactSampler::acceptance(bool reserveEntered, std::int64_t missing) const {
  const std::vector<double>& table = acceptances_[reserveEntered ? 1 : 0];
  const std::int64_t offset = missing - smallestSize_;
  return offset >= 0 && offset < std::ssize(table) ? table[offset] : 0;
}

// Follows the current from a run of siblings down to a tip, or until it enters the run at `stop`.
NodeId ExactSampler::descend(NodeId firstChild, NodeId stop, Random& random) const {
  for (NodeId node = firstChild;; ++node) {
    const NodeId end = tree_.end(tree_.parent(node));
    const double level = random.uniform() * tilt_.runConductance(node);
    while (node != stop && tree_.end(node) < end &&
           tilt_.runConductance(tree_.end(node)) >= level) {
      node = tree_.end(node);
    }
    if (node == stop || tree_.isTip(node)) return node;
  }
}

void ExactSampler::addPath(NodeId last) {
  picks_.push_back(last);
  pending_.push_back(last);
}

// No path starts over a stretch of nodes with chance 1 / (product of factors), so one random budget
// carries the scan to the next start, a block at a time. A start on an existing path is dropped.
[[gnu::noinline]] void ExactSampler::startPaths(NodeId first, NodeId end, NodeId stop,
                                                Random& random) {
  constexpr NodeId block = Tilt::blockSize;
  double budget = 1 / random.uniform();
  double spent = 1;
  for (NodeId node = first; node < end; ++node) {
    for (; node % block == 0 && node + block < end; node += block) {
      const double afterBlock = spent * tilt_.blockFactor(node / block);
      if (afterBlock > budget) break;
      spent = afterBlock;
    }
    spent *= tilt_.factor(node);
    if (spent <= budget) continue;
    budget = 1 / random.uniform();
    spent = 1;
    while (!pending_.empty() && pending_.back() < node) pending_.pop_back();
    if (!pending_.empty() && pending_.back() < tree_.end(node)) continue;
    addPath(tree_.isTip(node) ? node : descend(node + 1, stop, random));
  }
}

std::vector<TipIndex> ExactSampler::draw(Random& random, const Progress& /*progress*/) {
  bool entered = false;
  do {
    picks_.clear();
    pending_.clear();
    startPaths(rootNode, reserve_.first, reserve_.first, random);
    startPaths(reserve_.end, tree_.nodeCount(), noNode, random);
    entered = std::erase(picks_, reserve_.first) > 0;
  } while (random.uniform() >= acceptance(entered, k_ - std::ssize(picks_)));

  const std::size_t outside = picks_.size();
  do {
    picks_.resize(outside);
    pending_.clear();
    if (entered) addPath(descend(reserve_.first, noNode, random));
    startPaths(reserve_.first, reserve_.end, noNode, random);
  } while (std::ssize(picks_) != k_);
  return tipIndices(tree_, picks_);
}

}  // namespace phylodpp
