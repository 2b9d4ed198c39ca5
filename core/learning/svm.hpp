// Classification by a vote of one SVM for each two classes, with cross-validation.
#pragma once

#include <optional>

#include "core/base/progress.hpp"
#include "core/kernels/kernel.hpp"

namespace phylodpp {

inline constexpr std::int32_t noLabel = -1;
inline constexpr std::int32_t classLimit = 50;

struct SvmSettings {
  // C, for the kernel scaled so that the labelled objects have variance 1. So units do not matter.
  double cost = 10;
  // Gives each class the same total cost, however few its members.
  bool balanced = false;
  std::int32_t folds = 5;  // at least 2
  std::uint64_t seed = 0;
  // For a second, harder test: each object's block, from 0. A block is left out whole.
  std::vector<std::int32_t> blocks = {};
};

struct Svm {
  // For each object. One with a label is predicted by the fold that left it out, and the others by
  // a model of all the labels.
  std::vector<std::int32_t> predicted;
  // Likewise, for two classes only: positive for class 0.
  std::vector<double> decisions;
  std::int32_t folds = 0;
  double accuracy = 0;
  // The share of the commonest class.
  double baseline = 0;
  // How often guessing would lead that baseline by as much: a sign test on the objects that only
  // one of the two gets right.
  double pValue = 1;
  // The accuracy when each block in turn is left out.
  std::optional<double> blockAccuracy;
  // For two classes: the mean area under the ROC curve, over the folds that hold both.
  std::optional<double> rocArea;
};

// `labels` has a class or noLabel for each object. Classes are numbered from 0, without gaps.
Svm kernelSvm(const Kernel& kernel, std::span<const std::int32_t> labels,
              const SvmSettings& settings, const Progress& progress = ignoreProgress);

// The chance of at least `wins` heads in `wins + losses` tosses.
double signTest(std::int32_t wins, std::int32_t losses);

// The chance that a positive outscores a negative, with ties as halves.
double rocArea(std::span<const double> positives, std::vector<double> negatives);

}  // namespace phylodpp
