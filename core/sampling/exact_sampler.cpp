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

ExactSampler::ExactSampler(Network network, const Candidates& candidates, TipIndex k,
                           std::optional<double> reserveShare)
    : network_(std::move(network)),
      tree_(network_.tree()),
      tilt_(network_, candidates, k),
      k_(k),
      reserve_{tree_.nodeCount(), tree_.nodeCount()},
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

// Follows the current into `first` or a later sibling. `stop` stands for the whole run from it on.
NodeId ExactSampler::chooseSibling(NodeId first, NodeId stop, Random& random) const {
  const NodeId parent = tree_.parent(first);
  const NodeId last = stop != noNode && tree_.parent(stop) == parent ? stop : tree_.end(parent) - 1;
  const double level = random.uniform() * tilt_.runConductance(first);
  const auto reaches = [&](NodeId node) {
    return node <= last && tree_.parent(node) == parent && tilt_.runConductance(node) >= level;
  };
  NodeId node = first;
  while (reaches(tree_.end(node))) {
    node = tree_.end(node);
    // Strides through a long row of tips.
    for (NodeId stride = 4; tree_.isTip(node) && reaches(node + stride); stride *= 2)
      node += stride;
  }
  return node;
}

// Most tries are thrown away, so a path is followed only as far as it takes to tell.
bool ExactSampler::isOnPath(NodeId node, NodeId stop, Random& random) {
  while (!pending_.empty() && pending_.back() < node) {
    NodeId& path = pending_.back();
    if (tree_.contains(path, node)) {
      path = chooseSibling(path + 1, stop, random);
    } else {
      passed_.push_back(path);
      pending_.pop_back();
    }
  }
  return !pending_.empty() && pending_.back() == node;
}

// No path starts over a stretch of nodes with chance 1 / (product of factors), so one random budget
// carries the scan to the next start, a block at a time. A start on an existing path is dropped.
void ExactSampler::startPaths(NodeId first, NodeId end, NodeId stop, Random& random) {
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
    if (!isOnPath(node, stop, random)) pending_.push_back(node);
  }
}

std::vector<TipIndex> ExactSampler::draw(Random& random, const Progress& /*progress*/) {
  const NodeId stop = reserve_.first < reserve_.end ? reserve_.first : noNode;
  bool entered = false;
  do {
    passed_.clear();
    pending_.clear();
    startPaths(rootNode, reserve_.first, stop, random);
    entered = isOnPath(reserve_.first, stop, random);
    if (entered) pending_.pop_back();
    startPaths(reserve_.end, tree_.nodeCount(), noNode, random);
  } while (random.uniform() >= acceptance(entered, k_ - pathCount()));

  passed_.insert(passed_.end(), pending_.begin(), pending_.end());
  const std::size_t outside = passed_.size();
  do {
    passed_.resize(outside);
    pending_.clear();
    if (entered) pending_.push_back(chooseSibling(reserve_.first, noNode, random));
    startPaths(reserve_.first, reserve_.end, noNode, random);
  } while (pathCount() != k_);

  passed_.insert(passed_.end(), pending_.begin(), pending_.end());
  for (NodeId& path : passed_) {
    while (!tree_.isTip(path)) path = chooseSibling(path + 1, noNode, random);
  }
  return tipIndices(tree_, passed_);
}

}  // namespace phylodpp
