#include "core/lesson/subsets.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.hpp"
#include "core/sampling/tree_determinant.hpp"

namespace phylodpp {
namespace {

// The kernel counts ancestors, so its determinants are whole. Rounding makes equal ones tie.
double wholeDeterminant(TreeDeterminant& determinant, std::span<const TipIndex> tips) {
  determinant.clear();
  double product = 1;
  for (const TipIndex tip : tips) product *= determinant.add(tip);
  return std::round(product);
}

// In dictionary order.
std::vector<std::vector<TipIndex>> everySet(TipIndex tips, std::int32_t k) {
  if (tips > mostListedTips) {
    throw InputError("Sets are listed for at most ", mostListedTips, " tips, and the tree has ",
                     tips, ".");
  }
  if (k < 1 || k > tips) throw InputError("k must be from 1 to ", tips, ", not ", k, ".");
  std::int64_t count = 1;
  for (std::int32_t size = 1; size <= k; ++size) count = count * (tips - size + 1) / size;
  if (count > mostListedSets) {
    throw InputError("There are ", count, " sets of ", k, " tips, and at most ", mostListedSets,
                     " can be listed. Choose a smaller k.");
  }
  std::vector<char> isMember(tips);
  std::fill_n(isMember.begin(), k, 1);
  std::vector<std::vector<TipIndex>> sets(count);
  for (std::vector<TipIndex>& set : sets) {
    for (TipIndex tip = 0; tip < tips; ++tip) {
      if (isMember[tip] != 0) set.push_back(tip);
    }
    std::ranges::prev_permutation(isMember);
  }
  return sets;
}

}  // namespace

RankedSets rankSets(const Tree& tree, std::int32_t k) {
  const std::vector<std::vector<TipIndex>> sets = everySet(tree.tipCount(), k);
  const Network network(tree, KernelKind::ancestors, Candidates(tree));
  TreeDeterminant determinant(network);
  std::vector<double> determinants;
  determinants.reserve(sets.size());
  for (const auto& set : sets) determinants.push_back(wholeDeterminant(determinant, set));

  std::vector<std::size_t> order(sets.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t set) { return determinants[set]; });

  RankedSets ranked;
  ranked.normalizer = std::accumulate(determinants.begin(), determinants.end(), 0.0);
  for (const std::size_t set : order) {
    ranked.tips.insert(ranked.tips.end(), sets[set].begin(), sets[set].end());
    ranked.determinants.push_back(determinants[set]);
    ranked.probabilities.push_back(determinants[set] / ranked.normalizer);
  }
  return ranked;
}

double ancestorDeterminant(const Tree& tree, std::span<const TipIndex> tips) {
  const Network network(tree, KernelKind::ancestors, Candidates(tree));
  TreeDeterminant determinant(network);
  return wholeDeterminant(determinant, tips);
}

}  // namespace phylodpp
