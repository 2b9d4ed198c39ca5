// The k-DPP by enumeration of dense determinants, and a test of draws against it.
#pragma once

#include <functional>
#include <map>

#include "core/kernels/kernel_kind.hpp"
#include "core/runs/request.hpp"
#include "core/sampling/sampler.hpp"

namespace phylodpp::testing {

using Set = std::vector<TipIndex>;
using Law = std::map<Set, double>;

// From the kernel's definition, with `nudge` added to the branch of every tip.
double naiveDeterminant(const Tree& tree, KernelKind kind, const Set& tips, double nudge = 0);

// The sets of k that obey the request's kept and excluded tips and its limits per group.
std::vector<Set> allowedSets(const Tree& tree, const Request& request);

// What the request's draws should follow. Zero lengths are nudged, for the limiting law.
Law naiveLaw(const Tree& tree, const Request& request);

// Pearson's statistic as a standard normal score. `tips` holds one ascending set after another.
// Infinite if a set outside the law was drawn.
double chiSquareScore(const Law& law, const std::vector<TipIndex>& tips);

// In the form that chiSquareScore() takes.
Set drawMany(Sampler& sampler, Random& random, int draws);

// A correct sampler goes above this once in 300,000 tests.
inline constexpr double chiSquareLimit = 4.5;

// One kept tip, one excluded, and uneven weights if asked for. Needs four tips.
TipRules someRules(const Tree& tree, int variant, bool withWeights);

}  // namespace phylodpp::testing
