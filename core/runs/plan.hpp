#pragma once

#include <memory>

#include "core/kernels/kernel_kind.hpp"
#include "core/runs/request.hpp"
#include "core/sampling/chain.hpp"
#include "core/selection/max_pd.hpp"

namespace phylodpp {

enum class Method { exact, chain, proportional, uniform, maxDet, maxPd, medoids, cover };

std::string_view nameOf(Method method);

// A request that is known to make sense on its tree, with every default filled in. A setting that
// the method cannot honour is refused, never ignored. Samplers refer to their plan, so it stays
// put.
struct Plan {
  Plan(const Tree& tree, const Request& request);
  Plan(const Plan&) = delete;

  // The rules leave only one possible set.
  bool isForced() const {
    return k == std::ssize(candidates.kept()) || k == candidates.eligibleCount();
  }
  std::vector<TipIndex> forcedTips() const;
  PdKind pdKind() const {
    return kernel == KernelKind::unrooted ? PdKind::unrooted : PdKind::rooted;
  }

  std::unique_ptr<SwapState> makeSwapState() const;
  std::unique_ptr<Chain> makeChain() const;
  // For the methods that draw at random, and max-det.
  std::unique_ptr<Sampler> makeSampler() const;
  // Whether or not the method is `exact`. It takes no account of quotas or strength.
  std::unique_ptr<Sampler> makeExactSampler() const;

  const Tree& tree;
  std::vector<std::string> notices;
  Method method;
  KernelKind kernel;
  Candidates candidates;
  TipIndex k;  // 0 for `cover`
  Quotas quotas;
  std::uint64_t seed;
  std::int64_t draws;
  std::int64_t firstDraw;
  double strength;
  std::int64_t steps;
  double radius;
  bool binary;
};

}  // namespace phylodpp
