#include "core/runs/live_chain.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace phylodpp {
namespace {

// Where no method is named, this is the chain that sample() may fall back on, or else the paper's.
Request withChain(Request request) {
  if (!request.method.empty()) return request;
  const bool hasLimits = request.groups.setsLimits();
  const bool isSpread = hasLimits && methodFor(request, hasLimits) == Method::spread;
  request.method = nameOf(isSpread ? Method::spread : Method::chain);
  return request;
}

}  // namespace

LiveChain::LiveChain(const Tree& tree, const Request& request)
    : plan_(tree, withChain(request)), scorer_(plan_.tree, plan_.kernel, plan_.candidates) {
  if (plan_.method != Method::chain && plan_.method != Method::spread)
    throw InputError("The method ", nameOf(plan_.method), " has no chain.");
  chain_ = makeChain(plan_);
  restart(plan_.firstDraw);
}

void LiveChain::restart(std::int64_t draw) {
  random_ = Random(plan_.seed, draw);
  chain_->restart(random_);
}

ChainFrame LiveChain::advance(std::int64_t steps) {
  const ChainStep last = chain_->advance(steps, random_);
  ChainFrame frame{last, chain_->members(), std::nullopt};
  std::ranges::sort(frame.members);
  frame.logDet = scorer_.logDet(frame.members);
  return frame;
}

}  // namespace phylodpp
