// Scores by their definitions, and small problems to try the optimisers on.
#pragma once

#include <algorithm>
#include <limits>

#include "tests/core/support/law.hpp"
#include "tests/core/support/trees.hpp"

namespace phylodpp::testing {

double naivePd(const Tree& tree, const Set& tips, bool rooted);
double naiveNearest(const Tree& tree, TipIndex tip, const Set& picks);
// What `medoids` minimises.
double naiveCost(const Tree& tree, const Request& request, const Set& picks);

template <typename Value>
double leastOver(const std::vector<Set>& sets, Value value) {
  double least = std::numeric_limits<double>::infinity();
  for (const Set& set : sets) least = std::min(least, value(set));
  return least;
}

struct Case {
  Tree tree;
  Request request;

  bool isRooted() const { return request.kernel == "lengths"; }
  bool allows(const Set& tips) const;
};

// Up to 10 tips. By the round, the lengths are all 1, uneven, partly 0, a few tenths, or dated.
Case randomCase(Random& random, int round, const std::string& method, bool withWeights,
                int kindsOfLengths = 5);

// Up to four groups, with limits that some set meets, often exactly.
void addTightQuotas(Random& random, Case& problem);

// The same shape, with lengths from `lengthOf`.
Tree relengthed(const Tree& tree, const std::function<double(NodeId)>& lengthOf);

}  // namespace phylodpp::testing
