#include "core/learning/diverse.hpp"

#include <algorithm>
#include <numeric>

#include "core/learning/islands.hpp"
#include "core/sampling/spectral_sampler.hpp"

namespace phylodpp {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Indices = std::vector<std::int32_t>;

// Squared distances below this share of the squared norms are rounding error.
constexpr double rounding = 1e-12;

struct DistinctObjects {
  Indices firsts;
  Indices copies;
};

DistinctObjects distinctObjects(const MatrixXd& gram) {
  DistinctObjects distinct;
  for (std::int32_t object = 0; object < gram.cols(); ++object) {
    const auto twin = std::ranges::find_if(distinct.firsts, [&](std::int32_t first) {
      return squaredDistance(gram, first, object) <= rounding * gram(object, object);
    });
    if (twin != distinct.firsts.end()) {
      ++distinct.copies[twin - distinct.firsts.begin()];
    } else {
      distinct.firsts.push_back(object);
      distinct.copies.push_back(1);
    }
  }
  return distinct;
}

// Given some members, the rest of a k-DPP is the k-DPP of the Schur complement.
Indices drawGiven(MatrixXd gram, Indices given, std::int32_t k, std::uint64_t seed) {
  Indices others;
  for (std::int32_t object = 0; object < gram.cols(); ++object) {
    if (std::ranges::count(given, object) == 0) others.push_back(object);
  }
  const double noise = rounding * gram.trace();
  for (const std::int32_t member : given) {
    const Eigen::VectorXd own = gram.col(member);
    if (own[member] <= noise) continue;
    for (Index column = 0; column < gram.cols(); ++column) {
      gram.col(column) -= own[column] / own[member] * own;
    }
  }
  const MatrixKernel rest(MatrixKernel(std::move(gram)).among(others));
  Random random(seed);
  const int wanted = k - static_cast<int>(given.size());
  for (const std::int32_t drawn : SpectralSampler(rest, wanted).draw(random)) {
    given.push_back(others[drawn]);
  }
  return given;
}

std::vector<double> sharesOf(const MatrixXd& gram, const Indices& copies, const Indices& picks) {
  const double total = std::accumulate(copies.begin(), copies.end(), 0.0);
  std::vector<double> shares(picks.size());
  std::vector<double> distances(picks.size());
  for (Index object = 0; object < gram.cols(); ++object) {
    for (std::size_t pick = 0; pick < picks.size(); ++pick) {
      distances[pick] = squaredDistance(gram, picks[pick], object);
    }
    const double least = std::ranges::min(distances) + rounding * gram(object, object);
    const auto isNearest = [&](double distance) { return distance <= least; };
    const auto ties = static_cast<double>(std::ranges::count_if(distances, isNearest));
    for (std::size_t pick = 0; pick < picks.size(); ++pick) {
      if (isNearest(distances[pick])) shares[pick] += copies[object] / total / ties;
    }
  }
  return shares;
}

}  // namespace

DiverseSet diverseSet(const Kernel& kernel, const DiverseSettings& settings) {
  const auto [firsts, copies] = distinctObjects(kernel.gram());
  const auto distinct = static_cast<std::int32_t>(firsts.size());
  const MatrixXd gram = kernel.among(firsts);
  Indices picks;
  if (settings.k >= distinct) {
    picks.resize(distinct);
    std::iota(picks.begin(), picks.end(), 0);
  } else {
    if (settings.coversIslands) picks = islandCentres(gram, copies, settings.k);
    if (std::ssize(picks) < settings.k) {
      requireAtMost(spectrumLimit, distinct, "A k-DPP draw from a matrix", "distinct objects");
      picks = drawGiven(gram, picks, settings.k, settings.seed);
    }
  }
  std::ranges::sort(picks);
  DiverseSet found{.objects = {}, .shares = sharesOf(gram, copies, picks), .distinct = distinct};
  for (const std::int32_t pick : picks) found.objects.push_back(firsts[pick]);
  return found;
}

}  // namespace phylodpp
