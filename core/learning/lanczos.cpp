// Band Lanczos with full orthogonalisation and thick restarts. It starts from as many vectors as
// there are eigenpairs to find, because one vector would miss the repeats of an eigenvalue, and
// the symmetries of trees make those common.
#include "core/learning/lanczos.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/random.hpp"
#include "core/base/text.hpp"

namespace phylodpp {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Of a residual, relative to the largest eigenvalue. Eigenvalues are right to about its square.
constexpr double tolerance = 1e-8;
constexpr double negligible = 1e-12;
constexpr Index basisCellLimit = 200'000'000;
// Restarts stop when their number times the cells of the basis reaches this.
constexpr double workLimit = 1e9;

class Lanczos {
 public:
  Lanczos(const Kernel& kernel, Index count)
      : kernel_(kernel),
        count_(count),
        basis_(kernel.size(), widthFor(count)),
        projected_(MatrixXd::Zero(basis_.cols(), basis_.cols())) {
    Random random(0);
    VectorXd start(kernel.size());
    while (size_ < count) {
      for (double& value : start) value = random.uniform();
      extend(start);
    }
  }

  static Index widthFor(Index count) { return 6 * count + 6; }

  LeadingSpectrum run(const Progress& progress) {
    const double restarts =
        std::clamp(workLimit / static_cast<double>(basis_.size()), 20.0, 1000.0);
    for (int restart = 0;; ++restart) {
      while (done_ < size_ && size_ < basis_.cols()) step();
      const Spectrum ritz = spectrumOf(projected_.topLeftCorner(done_, done_).transpose());
      const MatrixXd coupling = projected_.block(done_, 0, size_ - done_, done_);
      const MatrixXd wanted = ritz.vectors.leftCols(count_);
      const double residual = MatrixXd(coupling * wanted).norm();
      const bool converged = residual <= tolerance * std::max(0.0, ritz.values[0]);
      if (converged || restart >= restarts) {
        rotate(wanted);
        basis_.conservativeResize(Eigen::NoChange, count_);
        return {{ritz.values.head(count_), std::move(basis_)}, converged};
      }
      progress(std::clamp(std::log(residual / ritz.values[0]) / std::log(tolerance), 0.0, 1.0));
      keepBest(ritz);
    }
  }

 private:
  // Multiplies the next vector of the basis, and adds what is new in the product.
  void step() {
    VectorXd product = kernel_.times(basis_.col(done_));
    const VectorXd coordinates = extend(product);
    projected_.col(done_++).head(size_) = coordinates.head(size_);
  }

  // Returns the coordinates of the centred vector in the basis, which grows by its remainder.
  VectorXd extend(VectorXd& vector) {
    VectorXd coordinates = VectorXd::Zero(size_ + 1);
    double norm = vector.norm();
    const double floor = negligible * std::max(norm, projected_(0, 0));
    // In exact arithmetic the latest vectors would be enough, so they go first.
    Index first = done_ < kept_ + count_ ? 0 : done_ - count_;
    for (bool settled = false; !settled && norm > floor; first = 0) {
      vector.array() -= vector.mean();
      const auto part = basis_.middleCols(first, size_ - first);
      const VectorXd along = part.transpose() * vector;
      vector.noalias() -= part * along;
      coordinates.segment(first, along.size()) += along;
      const double before = std::exchange(norm, vector.norm());
      settled = first == 0 && norm > 0.7 * before;
    }
    if (norm > floor) {
      coordinates[size_] = norm;
      basis_.col(size_++) = vector / norm;
    }
    return coordinates;
  }

  // Replaces the first vectors of the basis by these mixtures, a slab of rows at a time.
  void rotate(const MatrixXd& mixtures) {
    constexpr Index slabRows = 1024;
    for (Index row = 0; row < basis_.rows(); row += slabRows) {
      const Index rows = std::min(slabRows, basis_.rows() - row);
      const MatrixXd slab = basis_.block(row, 0, rows, done_);
      basis_.block(row, 0, rows, mixtures.cols()) = MatrixXd(slab * mixtures);
    }
  }

  void keepBest(const Spectrum& ritz) {
    kept_ = 2 * count_ + 2;
    rotate(ritz.vectors.leftCols(kept_));
    const Index waiting = size_ - done_;
    for (Index column = 0; column < waiting; ++column) {
      basis_.col(kept_ + column) = basis_.col(done_ + column);
    }
    projected_.setZero();
    projected_.diagonal().head(kept_) = ritz.values.head(kept_);
    done_ = kept_;
    size_ = kept_ + waiting;
  }

  const Kernel& kernel_;
  Index count_;
  MatrixXd basis_;      // orthonormal, and each column adds up to 0
  MatrixXd projected_;  // column j holds the coordinates of the kernel times basis vector j
  Index size_ = 0;      // vectors in the basis
  Index done_ = 0;      // those that have been multiplied
  Index kept_ = 0;      // those that came through the last restart
};

}  // namespace

LeadingSpectrum leadingCentredSpectrum(const Kernel& kernel, Index count,
                                       const Progress& progress) {
  requireAtMost(basisCellLimit / Lanczos::widthFor(count), kernel.size(),
                concat("Finding ", counted(count, "component")), "objects");
  return Lanczos(kernel, count).run(progress);
}

}  // namespace phylodpp
