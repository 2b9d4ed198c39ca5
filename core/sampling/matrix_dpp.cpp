#include "core/sampling/matrix_dpp.hpp"

#include <algorithm>

#include "core/sampling/matrix_determinant.hpp"

namespace phylodpp {
namespace {

// The Schur complement of the kept tips, with the weights folded in.
Eigen::MatrixXd conditionalMatrix(const Kernel& kernel, const Candidates& candidates,
                                  const std::vector<TipIndex>& free) {
  Eigen::MatrixXd whole = kernel.gram();
  for (const TipIndex tip : candidates.kept()) {
    const Eigen::VectorXd pivot = whole.col(tip);
    for (Eigen::Index column = 0; column < whole.cols(); ++column) {
      whole.col(column) -= pivot * (pivot[column] / pivot[tip]);
    }
  }
  Eigen::MatrixXd matrix(free.size(), free.size());
  for (Eigen::Index column = 0; column < matrix.cols(); ++column) {
    for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
      matrix(row, column) =
          whole(free[row], free[column]) *
          std::sqrt(candidates.weight(free[row]) * candidates.weight(free[column]));
    }
  }
  return matrix;
}

}  // namespace

MatrixDpp::MatrixDpp(const Kernel& kernel, const Candidates& candidates, TipIndex k)
    : candidates_(candidates),
      free_(candidates.freeTips()),
      conditional_(conditionalMatrix(kernel, candidates, free_)),
      spectral_(conditional_, k - static_cast<int>(candidates.kept().size())) {}

std::vector<TipIndex> MatrixDpp::draw(Random& random, const Progress& /*progress*/) {
  std::vector<TipIndex> tips = candidates_.kept();
  for (const std::int32_t pick : spectral_.draw(random)) tips.push_back(free_[pick]);
  return tips;
}

std::vector<double> MatrixDpp::inclusionProbabilities() const {
  std::vector<double> probabilities(candidates_.tipCount());
  for (const TipIndex tip : candidates_.kept()) probabilities[tip] = 1;
  const Eigen::VectorXd ofFree = spectral_.inclusionProbabilities();
  for (Eigen::Index row = 0; row < ofFree.size(); ++row) {
    probabilities[free_[row]] = std::min(ofFree[row], 1.0);
  }
  return probabilities;
}

double MatrixDpp::logSetProbability(std::span<const TipIndex> tips) const {
  std::vector<TipIndex> rows;
  for (const TipIndex tip : tips) {
    if (candidates_.isFree(tip))
      rows.push_back(std::ranges::lower_bound(free_, tip) - free_.begin());
  }
  return MatrixDeterminant(conditional_, std::ssize(rows)).assign(rows) - spectral_.logNormalizer();
}

}  // namespace phylodpp
