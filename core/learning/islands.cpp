#include "core/learning/islands.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace phylodpp {
namespace {

using Eigen::MatrixXd;
using Indices = std::vector<std::int32_t>;

constexpr double infinity = std::numeric_limits<double>::infinity();

// Object 0 is the root.
struct SpanningTree {
  Indices order;  // parents first
  Indices parents;
  std::vector<double> links;  // to the parent
};

// Prim's algorithm.
SpanningTree spanningTree(const MatrixXd& gram) {
  const auto count = static_cast<std::int32_t>(gram.cols());
  SpanningTree tree{.order = Indices(count),
                    .parents = Indices(count),
                    .links = std::vector<double>(count, infinity)};
  std::iota(tree.order.begin(), tree.order.end(), 0);
  for (std::int32_t joined = 1; joined < count; ++joined) {
    const std::int32_t last = tree.order[joined - 1];
    std::int32_t nearest = joined;
    for (std::int32_t place = joined; place < count; ++place) {
      const std::int32_t object = tree.order[place];
      const double link = squaredDistance(gram, object, last);
      if (link < tree.links[object]) {
        tree.links[object] = link;
        tree.parents[object] = last;
      }
      if (tree.links[object] < tree.links[tree.order[nearest]]) nearest = place;
    }
    std::swap(tree.order[joined], tree.order[nearest]);
  }
  return tree;
}

// For each object, the one at the top of its island in the spanning tree.
Indices islandTops(const SpanningTree& tree, std::span<const std::int32_t> copies,
                   std::int32_t most) {
  const auto count = static_cast<std::int32_t>(copies.size());
  const std::int32_t leastSize =
      std::max(2, (std::accumulate(copies.begin(), copies.end(), 0) + 99) / 100);
  std::vector<double> sorted = tree.links;
  std::ranges::sort(sorted);
  const double median = sorted[std::max(0, count - 2) / 2];
  Indices tops(count);
  for (std::int32_t islands = 1; islands < most; ++islands) {
    Indices below(copies.begin(), copies.end());
    for (std::int32_t place = count - 1; place > 0; --place) {
      const std::int32_t object = tree.order[place];
      if (tops[object] != object) below[tree.parents[object]] += below[object];
    }
    std::int32_t cut = 0;
    double widest = 2 * islands <= most ? median : 2 * median;
    for (std::int32_t object = 1; object < count; ++object) {
      const std::int32_t smaller = std::min(below[object], below[tops[object]] - below[object]);
      if (smaller < leastSize || tree.links[object] <= widest) continue;
      cut = object;
      widest = tree.links[object];
    }
    if (cut == 0) break;
    tops[cut] = cut;
    for (const std::int32_t object : tree.order) {
      if (tops[object] != object) tops[object] = tops[tree.parents[object]];
    }
  }
  return tops;
}

}  // namespace

Indices islandCentres(const MatrixXd& gram, std::span<const std::int32_t> copies,
                      std::int32_t most) {
  const Indices tops = islandTops(spanningTree(gram), copies, most);
  const auto count = static_cast<std::int32_t>(copies.size());
  Indices centreOf(count);
  std::vector<double> leastSum(count, infinity);
  for (std::int32_t object = 0; object < count; ++object) {
    double sum = 0;
    for (std::int32_t other = 0; other < count; ++other) {
      if (tops[other] == tops[object]) sum += copies[other] * squaredDistance(gram, other, object);
    }
    if (sum >= leastSum[tops[object]]) continue;
    leastSum[tops[object]] = sum;
    centreOf[tops[object]] = object;
  }
  Indices centres;
  for (std::int32_t object = 0; object < count; ++object) {
    if (tops[object] == object) centres.push_back(centreOf[object]);
  }
  return centres;
}

}  // namespace phylodpp
