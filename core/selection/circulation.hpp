// The cheapest way to send flow around the cycles of a network, by the network simplex method.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace phylodpp {

struct Arc {
  std::int32_t from;
  std::int32_t to;
  std::int64_t cost;  // for each unit of flow
  std::int32_t capacity;
  std::int32_t flow = 0;
};

// Sets the arcs' flows, which start at 0 and stay so unless some cycle has a negative cost. Returns
// the proof: a potential for each node, with which `cost + potential[from] - potential[to]` is
// negative only on full arcs and positive only on empty ones.
std::vector<std::int64_t> circulateCheaply(std::int32_t nodeCount, std::span<Arc> arcs);

}  // namespace phylodpp
