#include "core/kernels/profile_kernel.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/kernels/profile_recursion.hpp"

namespace phylodpp {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// The squares of raw values must still be numbers.
constexpr double largestRawLog = 300;

// Equal profiles share one row of the matrix, which is formed only when a method needs all of it.
class ProfileKernel : public Kernel {
 public:
  ProfileKernel(std::unique_ptr<ProfileRecursion> recursion, VectorXd scales, Progress progress)
      : recursion_(std::move(recursion)),
        patternOf_(recursion_->patterns().within),
        scales_(std::move(scales)),
        progress_(std::move(progress)) {}

  Index size() const override { return std::ssize(patternOf_); }

  double entry(Index row, Index column) const override {
    const std::int32_t one = patternOf_[row];
    const std::int32_t other = patternOf_[column];
    return scales_[one] * scales_[other] * (one == other ? 1 : matrix()(one, other));
  }

  MatrixXd times(const MatrixXd& columns) const override {
    return toProfiles(matrix() * toPatterns(columns));
  }

  VectorXd timesOnce(const VectorXd& column) const override {
    const MatrixXd weights = toPatterns(column);
    // A whole matrix takes half the work of all its columns, since it is symmetric.
    const bool matrixPays =
        scales_.size() <= matrixLimit && 2 * (weights.array() != 0).count() > scales_.size();
    if (!recursion_ || matrixPays) return times(column);
    MatrixXd sums = MatrixXd::Zero(scales_.size(), 1);
    for (std::int32_t pattern = 0; pattern < scales_.size(); ++pattern) {
      if (weights(pattern) == 0) continue;
      sums.col(0) += weights(pattern) * recursion_->compare(pattern, true);
      if (pattern % 64 == 0) progress_(shareOf(pattern));
    }
    return toProfiles(sums);
  }

 private:
  double shareOf(std::int32_t pattern) const {
    return pattern / static_cast<double>(scales_.size());
  }

  MatrixXd toPatterns(const MatrixXd& columns) const {
    MatrixXd sums = MatrixXd::Zero(scales_.size(), columns.cols());
    for (Index column = 0; column < columns.cols(); ++column) {
      for (Index profile = 0; profile < size(); ++profile) {
        sums(patternOf_[profile], column) +=
            scales_[patternOf_[profile]] * columns(profile, column);
      }
    }
    return sums;
  }

  MatrixXd toProfiles(const MatrixXd& sums) const {
    MatrixXd columns(size(), sums.cols());
    for (Index column = 0; column < sums.cols(); ++column) {
      for (Index profile = 0; profile < size(); ++profile) {
        columns(profile, column) = scales_[patternOf_[profile]] * sums(patternOf_[profile], column);
      }
    }
    return columns;
  }

  const MatrixXd& matrix() const {
    if (!recursion_) return matrix_;
    const Index count = scales_.size();
    requireAtMost(matrixLimit, count, "Comparing all with all", "different profiles");
    matrix_.resize(count, count);
    for (std::int32_t pattern = 0; pattern < count; ++pattern) {
      const VectorXd values = recursion_->compare(pattern, false);
      for (Index other = 0; other <= pattern; ++other) {
        matrix_(other, pattern) = matrix_(pattern, other) = values[other];
      }
      if (pattern % 64 == 0) progress_(shareOf(pattern) * shareOf(pattern));
    }
    recursion_.reset();
    return matrix_;
  }

  // The matrix replaces the recursion once it is formed.
  mutable std::unique_ptr<ProfileRecursion> recursion_;
  mutable MatrixXd matrix_;
  std::vector<std::int32_t> patternOf_;
  VectorXd scales_;  // by pattern
  Progress progress_;
};

void checkModel(const ProfileModel& model) {
  const auto isChance = [](double value) { return value > 0 && value < 1; };
  if (!isChance(model.stay)) {
    throw InputError("The chance of staying must be above 0 and below 1, not ", model.stay, ".");
  }
  if (!std::ranges::all_of(model.rootChances, isChance)) {
    throw InputError("The chance of presence at the root must be above 0 and below 1.");
  }
  if (model.rate && !(*model.rate > 0 && std::isfinite(*model.rate))) {
    throw InputError("The rate must be above 0, not ", *model.rate, ".");
  }
}

}  // namespace

std::unique_ptr<Kernel> profileKernel(const Tree& tree, const Profiles& profiles,
                                      const ProfileModel& model, ProfileForm form,
                                      const Progress& progress) {
  checkModel(model);
  std::unique_ptr<ProfileRecursion> recursion = profileRecursion(tree, profiles, model, form);
  VectorXd scales = VectorXd::Ones(recursion->patterns().count);
  for (std::int32_t pattern = 0; form == ProfileForm::raw && pattern < scales.size(); ++pattern) {
    const double log = recursion->logOfRawSelf(pattern);
    if (std::abs(log) > largestRawLog) return nullptr;
    scales[pattern] = std::exp(log / 2);
  }
  return std::make_unique<ProfileKernel>(std::move(recursion), std::move(scales), progress);
}

Eigen::MatrixXd profileIndicators(const Profiles& profiles, int states) {
  const Eigen::Index tips = std::ssize(profiles.states) / profiles.count;
  const int first = states == 2 ? 1 : 0;
  Eigen::MatrixXd indicators = Eigen::MatrixXd::Zero(profiles.count, tips * (states - first));
  for (Eigen::Index cell = 0; cell < std::ssize(profiles.states); ++cell) {
    const int state = profiles.states[cell];
    if (state < first || state >= states) continue;
    indicators(cell % profiles.count, (state - first) * tips + cell / profiles.count) = 1;
  }
  return indicators;
}

}  // namespace phylodpp
