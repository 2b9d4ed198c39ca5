#include "tests/core/support/law.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/kernels/tip_kernel.hpp"
#include "core/tree/lengths.hpp"
#include "tests/core/support/forests.hpp"
#include "tests/core/support/trees.hpp"

namespace phylodpp::testing {
namespace {

double eliminate(std::size_t size,
                 const std::function<long double(std::size_t, std::size_t)>& entry) {
  std::vector<std::vector<long double>> rows(size);
  for (std::size_t row = 0; row < size; ++row) {
    for (std::size_t column = 0; column < size; ++column) rows[row].push_back(entry(row, column));
  }
  long double determinant = 1;
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    if (rows[pivot][pivot] < 1e-14) return 0;
    determinant *= rows[pivot][pivot];
    for (std::size_t row = pivot + 1; row < size; ++row) {
      const long double factor = rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t column = pivot; column < size; ++column)
        rows[row][column] -= factor * rows[pivot][column];
    }
  }
  return static_cast<double>(determinant);
}

std::vector<long double> naiveMasses(const Tree& asRead, const Request& request,
                                     const std::vector<Set>& sets) {
  const Tree tree = measured(asRead, defaultLengths(asRead));
  if (request.method == "spread") {
    const Set eligible = Candidates(tree, request.tips).eligibleTips();
    return forestMasses(tree, naiveSpreadWeights(tree, eligible), sets);
  }
  const KernelKind kind = kernelNamed(request.kernel, asRead);
  if (kind == KernelKind::unrooted) return forestMasses(tree, lengthWeights(tree), sets);
  const bool hasZeros = tree.lengthSummary().positive < tree.nodeCount() - 1;
  std::vector<long double> masses;
  masses.reserve(sets.size());
  for (const Set& set : sets)
    masses.push_back(naiveDeterminant(tree, kind, set, hasZeros ? 1e-9 : 0));
  return masses;
}

}  // namespace

double naiveDeterminant(const Tree& tree, KernelKind kind, const Set& tips, double nudge) {
  if (needsMatrix(kind)) {
    const auto kernel = tipKernel(tree, kind);
    return eliminate(tips.size(), [&](auto a, auto b) { return kernel->entry(tips[a], tips[b]); });
  }
  const bool countsNodes = kind == KernelKind::ancestors || kind == KernelKind::normalized;
  const auto shared = [&](std::size_t a, std::size_t b) {
    long double sum = a == b && !countsNodes ? nudge : 0;
    NodeId node = naiveCommonAncestor(tree, tree.tipNode(tips[a]), tree.tipNode(tips[b]));
    for (; node != noNode; node = tree.parent(node)) sum += countsNodes ? 1 : tree.length(node);
    return sum;
  };
  if (kind == KernelKind::unrooted) {
    const auto distance = [&](auto a, auto b) {
      return shared(a, a) + shared(b, b) - 2 * shared(a, b);
    };
    return eliminate(tips.size() - 1, [&](auto a, auto b) {
      return (distance(0, a + 1) + distance(0, b + 1) - distance(a + 1, b + 1)) / 2;
    });
  }
  return eliminate(tips.size(), [&](auto a, auto b) {
    return shared(a, b) /
           (kind == KernelKind::normalized ? std::sqrt(shared(a, a) * shared(b, b)) : 1);
  });
}

std::vector<Set> allowedSets(const Tree& tree, const Request& request) {
  std::vector<Set> sets = allSubsets(tree.tipCount(), static_cast<int>(*request.k));
  std::erase_if(sets, [&](const Set& set) {
    const auto holds = [&](TipIndex tip) { return std::ranges::binary_search(set, tip); };
    const GroupRules& rules = request.groups;
    for (int group = 0; group < std::ssize(rules.groups); ++group) {
      const auto count = static_cast<double>(
          std::ranges::count_if(set, [&](TipIndex tip) { return rules.groupOfTip[tip] == group; }));
      const GroupRule& own = rules.groups[group];
      if (count < own.min.value_or(rules.minPerGroup.value_or(0))) return true;
      if (count > own.max.value_or(rules.maxPerGroup.value_or(count))) return true;
    }
    return !std::ranges::all_of(request.tips.keep, holds) ||
           std::ranges::any_of(request.tips.exclude, holds);
  });
  return sets;
}

Law naiveLaw(const Tree& asRead, const Request& request) {
  const std::vector<Set> sets = allowedSets(asRead, request);
  std::vector<long double> masses = naiveMasses(asRead, request, sets);
  for (std::size_t at = 0; at < sets.size(); ++at) {
    for (const TipIndex tip : sets[at])
      masses[at] *= request.tips.weights.empty() ? 1 : request.tips.weights[tip];
  }
  const long double greatest = std::ranges::max(masses);
  long double total = 0;
  for (long double& mass : masses)
    total += mass = std::pow(mass / greatest, request.strength.value_or(1));
  Law law;
  for (std::size_t at = 0; at < sets.size(); ++at)
    law[sets[at]] = static_cast<double>(masses[at] / total);
  return law;
}

double chiSquareScore(const Law& law, const std::vector<TipIndex>& tips) {
  const auto k = std::ssize(law.begin()->first);
  const auto draws = std::ssize(tips) / k;
  std::map<Set, double> counts;
  for (auto first = tips.begin(); first != tips.end(); first += k) {
    const Set set(first, first + k);
    if (!law.contains(set) || law.at(set) < 1e-7) return std::numeric_limits<double>::infinity();
    ++counts[set];
  }
  // Rare sets are pooled until a cell expects enough; what is left over joins the last cell.
  std::vector<std::pair<double, double>> cells{{0, 0}};
  for (const auto& [set, chance] : law) {
    if (cells.back().first >= 10) cells.emplace_back(0, 0);
    cells.back().first += chance * static_cast<double>(draws);
    cells.back().second += counts[set];
  }
  if (cells.size() > 1 && cells.back().first < 10) {
    const auto [expected, seen] = cells.back();
    cells.pop_back();
    cells.back() = {cells.back().first + expected, cells.back().second + seen};
  }
  if (cells.size() == 1) return 0;
  double statistic = 0;
  for (const auto& [expected, seen] : cells) statistic += std::pow(seen - expected, 2) / expected;
  const auto freedom = static_cast<double>(cells.size() - 1);
  const double variance = 2 / (9 * freedom);
  return (std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(variance);
}

Set drawMany(Sampler& sampler, Random& random, int draws) {
  Set all;
  for (int draw = 0; draw < draws; ++draw) {
    Set tips = sampler.draw(random, ignoreProgress);
    std::ranges::sort(tips);
    all.insert(all.end(), tips.begin(), tips.end());
  }
  return all;
}

TipRules someRules(const Tree& tree, int variant, bool withWeights) {
  TipRules rules;
  rules.keep = {variant % tree.tipCount()};
  rules.exclude = {(variant + 2) % tree.tipCount()};
  for (TipIndex tip = 0; withWeights && tip < tree.tipCount(); ++tip) {
    rules.weights.push_back(0.5 + (tip * 7 + variant) % 4);
  }
  return rules;
}

}  // namespace phylodpp::testing
