#include "tests/core/support/optima.hpp"

#include "core/tree/lengths.hpp"

namespace phylodpp::testing {

double naivePd(const Tree& tree, const Set& tips, bool rooted) {
  double pd = 0;
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    const auto below = std::ranges::count_if(tips, [&](TipIndex tip) {
      return naiveCommonAncestor(tree, node, tree.tipNode(tip)) == node;
    });
    if (below > 0 && (rooted || below < std::ssize(tips))) pd += tree.length(node);
  }
  return pd;
}

double naiveNearest(const Tree& tree, TipIndex tip, const Set& picks) {
  double nearest = std::numeric_limits<double>::infinity();
  for (const TipIndex pick : picks) {
    nearest = std::min(nearest, naiveDistance(tree, tree.tipNode(tip), tree.tipNode(pick)));
  }
  return nearest;
}

double naiveCost(const Tree& tree, const Request& request, const Set& picks) {
  double cost = 0;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    if (request.tips.ignoreExcluded && std::ranges::count(request.tips.exclude, tip) > 0) continue;
    const double beyond = naiveNearest(tree, tip, picks) - request.radius.value_or(0);
    const double weight = request.tips.weights.empty() ? 1 : request.tips.weights[tip];
    if (beyond > 1e-13 * request.radius.value_or(0)) cost += weight * (request.binary ? 1 : beyond);
  }
  return cost;
}

bool Case::allows(const Set& tips) const {
  return std::ranges::count(allowedSets(tree, request), tips) == 1;
}

Tree relengthed(const Tree& tree, const std::function<double(NodeId)>& lengthOf) {
  RawVector<double> lengths(tree.nodeCount());
  for (NodeId node = 0; node < tree.nodeCount(); ++node) lengths[node] = lengthOf(node);
  return tree.withLengths(std::move(lengths));
}

Case randomCase(Random& random, int round, const std::string& method, bool withWeights,
                int kindsOfLengths) {
  const int kind = round % kindsOfLengths;
  Case made{randomTree(random, 5 + random.below(6), static_cast<Lengths>(kind % 3)), {}};
  if (kind == 3) made.tree = relengthed(made.tree, [&](NodeId) { return 0.1 * random.below(4); });
  if (kind == 4) made.tree = measured(made.tree, phylodpp::Lengths::even);
  made.request.method = method;
  made.request.lengths = "given";
  made.request.kernel = Random(round).coin() ? "lengths" : "unrooted";
  made.request.k = 1 + random.below(made.tree.tipCount() - 1);
  if (random.coin()) made.request.tips = someRules(made.tree, round, withWeights);
  if (random.below(4) == 0) made.request.tips.keep.clear();
  made.request.tips.ignoreExcluded = random.coin();
  return made;
}

void addTightQuotas(Random& random, Case& problem) {
  const std::vector<Set> sets = allowedSets(problem.tree, problem.request);
  const Set& witness = sets[random.below(static_cast<int>(sets.size()))];
  GroupRules& rules = problem.request.groups;
  const int count = 2 + random.below(3);
  for (TipIndex tip = 0; tip < problem.tree.tipCount(); ++tip) {
    rules.groupOfTip.push_back(random.below(count));
  }
  for (int group = 0; group < count; ++group) {
    const auto held = static_cast<int>(
        std::ranges::count(witness, group, [&](TipIndex tip) { return rules.groupOfTip[tip]; }));
    rules.groups.push_back({std::to_string(group), std::max(0, held - random.below(3) / 2),
                            held + random.below(3) / 2});
  }
}

}  // namespace phylodpp::testing
