#include "core/sampling/spectral_sampler.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/error.hpp"

namespace phylodpp {
namespace {

constexpr double logOfZero = -std::numeric_limits<double>::infinity();

double logOfSum(double first, double second) {
  const auto [smaller, larger] = std::minmax(first, second);
  return larger + std::log1p(std::exp(smaller - larger));
}

Eigen::Index pickInProportion(const Eigen::VectorXd& weights, Random& random) {
  double level = random.uniform() * weights.sum();
  Eigen::Index picked = 0;
  for (Eigen::Index item = 0; item < weights.size() && level > 0; ++item) {
    if (weights[item] > 0) picked = item;
    level -= weights[item];
  }
  return picked;
}

}  // namespace

SpectralSampler::SpectralSampler(const Kernel& kernel, int k) : k_(k) {
  const Eigen::Index size = kernel.size();
  if (k < 1 || k > size) throw InputError("k must be from 1 to ", size, ", not ", k, ".");
  spectrum_ = spectrumOf(kernel.gram());
  // Eigenvalues below this are rounding noise around 0.
  spectrum_.values = spectrum_.values.cwiseMax(std::max(1e-14 * spectrum_.values[0], 1e-300));

  logPolynomials_.setConstant(k + 1, size + 1, logOfZero);
  logPolynomials_.row(0).setZero();
  for (Eigen::Index count = 1; count <= size; ++count) {
    const double logValue = std::log(spectrum_.values[count - 1]);
    for (Eigen::Index degree = 1; degree <= std::min<Eigen::Index>(k, count); ++degree) {
      logPolynomials_(degree, count) = logOfSum(logPolynomials_(degree, count - 1),
                                                logValue + logPolynomials_(degree - 1, count - 1));
    }
  }
}

double SpectralSampler::chanceOfLast(Eigen::Index wanted, Eigen::Index count) const {
  if (wanted == count) return 1;
  return spectrum_.values[count - 1] *
         std::exp(logPolynomials_(wanted - 1, count - 1) - logPolynomials_(wanted, count));
}

std::vector<std::int32_t> SpectralSampler::draw(Random& random) const {
  const Eigen::Index size = spectrum_.values.size();
  Eigen::MatrixXd basis(size, k_);
  for (Eigen::Index count = size, wanted = k_; wanted > 0; --count) {
    if (random.uniform() < chanceOfLast(wanted, count)) {
      basis.col(--wanted) = spectrum_.vectors.col(count - 1);
    }
  }

  // The projection onto the basis, factored a column at a time with random pivots.
  Eigen::VectorXd residuals = basis.rowwise().squaredNorm();
  Eigen::MatrixXd factor(size, k_);
  std::vector<std::int32_t> picks;
  for (int done = 0; done < k_; ++done) {
    const Eigen::Index pick = pickInProportion(residuals, random);
    picks.push_back(static_cast<std::int32_t>(pick));
    const Eigen::VectorXd inBasis = basis.row(pick);
    const Eigen::VectorXd inFactor = factor.row(pick).head(done);
    Eigen::VectorXd column = basis * inBasis;
    column.noalias() -= factor.leftCols(done) * inFactor;
    factor.col(done) = column / std::sqrt(residuals[pick]);
    residuals = (residuals - factor.col(done).cwiseAbs2()).cwiseMax(0);
    residuals[pick] = 0;
  }
  std::ranges::sort(picks);
  return picks;
}

Eigen::VectorXd SpectralSampler::inclusionProbabilities() const {
  const Eigen::Index size = spectrum_.values.size();
  Eigen::VectorXd probabilities = Eigen::VectorXd::Zero(size);
  // The chance that draw() still wants each number of eigenvectors.
  Eigen::VectorXd stillWanted = Eigen::VectorXd::Unit(k_ + 1, k_);
  for (Eigen::Index count = size; count > 0; --count) {
    double taken = 0;
    for (Eigen::Index wanted = 1; wanted <= std::min<Eigen::Index>(k_, count); ++wanted) {
      const double moved = stillWanted[wanted] * chanceOfLast(wanted, count);
      stillWanted[wanted] -= moved;
      stillWanted[wanted - 1] += moved;
      taken += moved;
    }
    probabilities += taken * spectrum_.vectors.col(count - 1).cwiseAbs2();
  }
  return probabilities;
}

}  // namespace phylodpp
