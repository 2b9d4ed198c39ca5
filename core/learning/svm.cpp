#include "core/learning/svm.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/learning/smo.hpp"

namespace phylodpp {
namespace {

using Indices = std::vector<std::int32_t>;
// For each class, its rows in the matrix of labelled objects.
using Classes = std::vector<Indices>;

class Classifier {
 public:
  Classifier(const Kernel& kernel, Indices labelled, Classes classes, const SvmSettings& settings)
      : kernel_(kernel),
        settings_(settings),
        labelled_(std::move(labelled)),
        classes_(std::move(classes)),
        gram_(kernel.among(labelled_)) {
    const double meanSquare = gram_.diagonal().mean();
    variance_ = meanSquare - gram_.mean();
    if (!(variance_ > 1e-12 * meanSquare)) {
      throw InputError(
          "Under this kernel all labelled objects are alike, so none can be told apart.");
    }
    gram_ /= variance_;
  }

  Svm run(const Progress& progress) {
    const auto count = static_cast<std::int32_t>(labelled_.size());
    result_.predicted.resize(kernel_.size());
    result_.decisions.resize(classes_.size() == 2 ? kernel_.size() : 0);
    result_.folds = std::min(settings_.folds, count);
    // This comes first, since the predictions that follow replace its own.
    if (!settings_.blocks.empty()) result_.blockAccuracy = validateBlocks(progress);
    if (count < kernel_.size()) predictAll();
    // Dealing each shuffled class in turn gives every fold its share of each.
    Random random(settings_.seed);
    Indices foldOf(count);
    std::int32_t dealt = 0;
    for (Indices rows : classes_) {
      random.shuffleFront(std::span(rows), static_cast<std::int32_t>(rows.size()));
      for (const std::int32_t row : rows) foldOf[row] = dealt++ % result_.folds;
    }
    for (std::int32_t fold = 0; fold < result_.folds; ++fold) {
      const double share = static_cast<double>(fold + 1) / (result_.folds + 1);
      progress(settings_.blocks.empty() ? share : (1 + share) / 2);
      const Classes training = validate(foldOf, fold);
      if (classes_.size() == 2 && !training[0].empty() && !training[1].empty())
        addArea(foldOf, fold);
    }
    summarize();
    return std::move(result_);
  }

 private:
  // Trains on `training`. `decide` gives a boundary's decisions for `objects`.
  void predict(const Classes& training, const Indices& objects,
               const std::function<Eigen::VectorXd(const Boundary&)>& decide) {
    const auto classCount = static_cast<std::int32_t>(training.size());
    double total = 0;
    for (const Indices& rows : training) total += static_cast<double>(rows.size());
    const auto side = [&](const Indices& rows) {
      const double weight = total / (classCount * static_cast<double>(rows.size()));
      return Side{rows, settings_.cost * (settings_.balanced ? weight : 1)};
    };
    std::vector<std::uint8_t> votes(objects.size() * classCount);
    for (std::int32_t one = 0; one < classCount; ++one) {
      for (std::int32_t other = one + 1; other < classCount; ++other) {
        // A class whose members are all left out loses by default.
        const Boundary boundary =
            training[one].empty() || training[other].empty()
                ? Boundary{.objects = {}, .weights = {}, .bias = training[one].empty() ? -1.0 : 1.0}
                : separate(gram_, side(training[one]), side(training[other]));
        const Eigen::VectorXd decisions = decide(boundary).array() + boundary.bias;
        for (Eigen::Index place = 0; place < decisions.size(); ++place) {
          ++votes[place * classCount + (decisions[place] > 0 ? one : other)];
          if (classCount == 2) result_.decisions[objects[place]] = decisions[place];
        }
      }
    }
    for (std::size_t place = 0; place < objects.size(); ++place) {
      const auto own = std::span(votes).subspan(place * classCount, classCount);
      result_.predicted[objects[place]] =
          static_cast<std::int32_t>(std::ranges::max_element(own) - own.begin());
    }
  }

  void predictAll() {
    Indices objects(kernel_.size());
    std::iota(objects.begin(), objects.end(), 0);
    predict(classes_, objects, [&](const Boundary& boundary) {
      Eigen::MatrixXd weights = Eigen::MatrixXd::Zero(kernel_.size(), 1);
      for (std::size_t term = 0; term < boundary.objects.size(); ++term) {
        weights(labelled_[boundary.objects[term]], 0) = boundary.weights[term] / variance_;
      }
      return Eigen::VectorXd(kernel_.times(weights));
    });
  }

  double validateBlocks(const Progress& progress) {
    Indices blockOf;
    for (const std::int32_t object : labelled_) blockOf.push_back(settings_.blocks[object]);
    const std::int32_t count = 1 + std::ranges::max(blockOf);
    for (std::int32_t block = 0; block < count; ++block) {
      progress(0.5 * block / count);
      validate(blockOf, block);
    }
    return accuracy();
  }

  // Predicts the fold from the other rows, which it returns.
  Classes validate(const Indices& foldOf, std::int32_t fold) {
    Classes training = classes_;
    Indices leftOut;
    Indices objects;
    for (Indices& rows : training) {
      const auto inFold = [&](std::int32_t row) { return foldOf[row] == fold; };
      std::ranges::copy_if(rows, std::back_inserter(leftOut), inFold);
      std::erase_if(rows, inFold);
    }
    for (const std::int32_t row : leftOut) objects.push_back(labelled_[row]);
    predict(training, objects, [&](const Boundary& boundary) {
      Eigen::VectorXd sums = Eigen::VectorXd::Zero(std::ssize(leftOut));
      for (Eigen::Index place = 0; place < sums.size(); ++place) {
        for (std::size_t term = 0; term < boundary.objects.size(); ++term) {
          sums[place] += boundary.weights[term] * gram_(boundary.objects[term], leftOut[place]);
        }
      }
      return sums;
    });
    return training;
  }

  // Areas are taken fold by fold, since each fold's decisions have a bias of their own.
  void addArea(const Indices& foldOf, std::int32_t fold) {
    const auto decisionsOf = [&](const Indices& rows) {
      std::vector<double> decisions;
      for (const std::int32_t row : rows) {
        if (foldOf[row] == fold) decisions.push_back(result_.decisions[labelled_[row]]);
      }
      return decisions;
    };
    const std::vector<double> positives = decisionsOf(classes_[0]);
    std::vector<double> negatives = decisionsOf(classes_[1]);
    if (positives.empty() || negatives.empty()) return;
    areaSum_ += rocArea(positives, std::move(negatives));
    ++areaCount_;
  }

  std::int32_t rightIn(std::int32_t label) const {
    std::int32_t right = 0;
    for (const std::int32_t row : classes_[label]) {
      right += result_.predicted[labelled_[row]] == label ? 1 : 0;
    }
    return right;
  }

  std::int32_t rightInAll() const {
    std::int32_t right = 0;
    for (std::int32_t label = 0; label < std::ssize(classes_); ++label) right += rightIn(label);
    return right;
  }

  double accuracy() const { return rightInAll() / static_cast<double>(labelled_.size()); }

  void summarize() {
    std::int32_t commonest = 0;
    for (std::int32_t label = 0; label < std::ssize(classes_); ++label) {
      if (classes_[label].size() > classes_[commonest].size()) commonest = label;
    }
    const auto guessed = static_cast<std::int32_t>(classes_[commonest].size());
    const std::int32_t bothRight = rightIn(commonest);
    result_.accuracy = accuracy();
    result_.baseline = guessed / static_cast<double>(labelled_.size());
    result_.pValue = signTest(rightInAll() - bothRight, guessed - bothRight);
    if (areaCount_ > 0) result_.rocArea = areaSum_ / areaCount_;
  }

  const Kernel& kernel_;
  SvmSettings settings_;
  Indices labelled_;
  Classes classes_;
  Eigen::MatrixXd gram_;
  double variance_ = 1;
  double areaSum_ = 0;
  std::int32_t areaCount_ = 0;
  Svm result_;
};

}  // namespace

Svm kernelSvm(const Kernel& kernel, std::span<const std::int32_t> labels,
              const SvmSettings& settings, const Progress& progress) {
  if (!(settings.cost > 0) || std::isinf(settings.cost)) {
    throw InputError("The cost must be above 0, not ", settings.cost, ".");
  }
  Indices labelled;
  Classes classes;
  for (std::int32_t object = 0; object < std::ssize(labels); ++object) {
    if (labels[object] == noLabel) continue;
    classes.resize(std::max<std::size_t>(classes.size(), labels[object] + 1));
    classes[labels[object]].push_back(static_cast<std::int32_t>(labelled.size()));
    labelled.push_back(object);
  }
  if (classes.size() < 2) {
    throw InputError("The SVM needs at least 2 classes, and the labels have ", classes.size(), ".");
  }
  requireAtMost(classLimit, std::ssize(classes), "The SVM", "classes");
  requireAtMost(matrixLimit, std::ssize(labelled), "The SVM", "labelled objects");
  return Classifier(kernel, std::move(labelled), std::move(classes), settings).run(progress);
}

double signTest(std::int32_t wins, std::int32_t losses) {
  const std::int32_t tosses = wins + losses;
  double logChance = tosses * std::log(0.5);
  double chance = 0;
  for (std::int32_t tails = 0; tails <= losses; ++tails) {
    chance += std::exp(logChance);
    logChance += std::log((tosses - tails) / (tails + 1.0));
  }
  return std::min(chance, 1.0);
}

double rocArea(std::span<const double> positives, std::vector<double> negatives) {
  std::ranges::sort(negatives);
  double wins = 0;
  for (const double score : positives) {
    const auto ties = std::ranges::equal_range(negatives, score);
    wins += static_cast<double>(ties.begin() - negatives.begin()) +
            static_cast<double>(ties.size()) / 2;
  }
  return wins / static_cast<double>(positives.size()) / static_cast<double>(negatives.size());
}

}  // namespace phylodpp
