#include "wasm/bindings/convert.hpp"

#include "core/base/numbers.hpp"
#include "core/learning/cca.hpp"
#include "core/learning/distances.hpp"
#include "core/learning/diverse.hpp"
#include "core/learning/label_reach.hpp"
#include "core/learning/svm.hpp"
#include "wasm/bindings/held_kernel.hpp"

namespace phylodpp::bindings {
namespace {

using Indices = std::vector<std::int32_t>;
using Numbers = std::vector<double>;

// Column after column.
Numbers numbersOf(const Eigen::Ref<const Eigen::MatrixXd>& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

std::uint64_t seedOf(double seed) { return wholeNumber(seed, "The seed", 0); }

Numbers matrixOf(const HeldKernel& held, bool ofDistances) {
  return numbersOf(ofDistances ? distanceMatrix(*held.kernel) : held.kernel->gram());
}

Numbers fromObject(const HeldKernel& held, std::int32_t object) {
  return numbersOf(distancesFrom(*held.kernel, object));
}

Numbers pathsFrom(const HeldKernel& held, TipIndex tip) {
  Indices labels(held.kernel->size(), noLabel);
  labels[tip] = 0;
  Numbers paths = pathsToOtherLabels(held.tree.value(), labels);
  paths[tip] = 0;
  return paths;
}

Numbers toCentre(const HeldKernel& held) { return numbersOf(distancesToCentre(*held.kernel)); }

struct Components {
  Numbers eigenvalues;
  Numbers scores;
  double total;
  bool converged;

  Pca pca() const {
    const Eigen::Index count = std::ssize(eigenvalues);
    return {.eigenvalues = Eigen::VectorXd::Map(eigenvalues.data(), count),
            .scores = Eigen::MatrixXd::Map(scores.data(), std::ssize(scores) / count, count),
            .total = total,
            .converged = converged};
  }
};

// Of `objects`, or of all where that is empty.
Components componentsOf(const HeldKernel& held, const Indices& objects, double wanted,
                        const ProgressCallback& callback) {
  const auto count =
      static_cast<Eigen::Index>(wholeNumber(wanted, "The number of components", 1, componentLimit));
  const SubsetKernel subset(*held.kernel, objects);
  const Pca pca = kernelPca(objects.empty() ? *held.kernel : subset, count, progressOf(callback));
  return {numbersOf(pca.eigenvalues), numbersOf(pca.scores), pca.total, pca.converged};
}

struct Correlation {
  Numbers correlations;
  Numbers firstScores;
  Numbers secondScores;
  Numbers shuffled;
  double pValue;
};

Correlation correlate(const Components& first, const Components& second, const Indices& partners,
                      double regularization, double permutations, double seed,
                      const ProgressCallback& callback) {
  const CcaSettings settings{.regularization = regularization,
                             .permutations = static_cast<std::int32_t>(wholeNumber(
                                 permutations, "The number of permutations", 1, permutationLimit)),
                             .seed = seedOf(seed)};
  const Cca cca = kernelCca(first.pca(), second.pca(), partners, settings, progressOf(callback));
  return {numbersOf(cca.correlations), numbersOf(cca.firstScores), numbersOf(cca.secondScores),
          numbersOf(cca.shuffled), cca.pValue};
}

Svm classify(const HeldKernel& held, const Indices& labels, double cost, bool balanced,
             double folds, double seed, const ProgressCallback& callback) {
  const SvmSettings settings{
      .cost = cost,
      .balanced = balanced,
      .folds = static_cast<std::int32_t>(wholeNumber(folds, "The number of folds", 2, matrixLimit)),
      .seed = seedOf(seed),
      .blocks = held.tree ? cladeBlocks(*held.tree, labels) : Indices()};
  return kernelSvm(*held.kernel, labels, settings, progressOf(callback));
}

Indices farObjects(const HeldKernel& held, const Indices& labels) {
  return held.tree ? farFromLabels(*held.tree, labels) : Indices();
}

DiverseSet drawDiverse(const HeldKernel& held, double k, double seed, bool coversIslands) {
  const auto count = static_cast<std::int32_t>(wholeNumber(k, "k", 1, held.kernel->size()));
  return diverseSet(*held.kernel,
                    {.k = count, .seed = seedOf(seed), .coversIslands = coversIslands});
}

}  // namespace

EMSCRIPTEN_BINDINGS(learning) {
  using namespace emscripten;
  value_object<Components>("Components")
      .field("eigenvalues", &Components::eigenvalues)
      .field("scores", &Components::scores)
      .field("total", &Components::total)
      .field("converged", &Components::converged);
  value_object<Correlation>("Correlation")
      .field("correlations", &Correlation::correlations)
      .field("firstScores", &Correlation::firstScores)
      .field("secondScores", &Correlation::secondScores)
      .field("shuffled", &Correlation::shuffled)
      .field("pValue", &Correlation::pValue);
  value_object<Svm>("Svm")
      .field("predicted", &Svm::predicted)
      .field("decisions", &Svm::decisions)
      .field("folds", &Svm::folds)
      .field("accuracy", &Svm::accuracy)
      .field("baseline", &Svm::baseline)
      .field("pValue", &Svm::pValue)
      .field("cladeAccuracy", &Svm::blockAccuracy)
      .field("rocArea", &Svm::rocArea);
  value_object<DiverseSet>("DiverseSet")
      .field("indices", &DiverseSet::objects)
      .field("shares", &DiverseSet::shares)
      .field("distinct", &DiverseSet::distinct);
  function("pathsFrom", &pathsFrom);
  function("farFromLabels", &farObjects);
  function("kernelMatrix", &matrixOf);
  function("distancesFrom", &fromObject);
  function("distancesToCentre", &toCentre);
  function("kernelPca", &componentsOf);
  function("kernelCca", &correlate);
  function("kernelSvm", &classify);
  function("diverseObjects", &drawDiverse);
}

}  // namespace phylodpp::bindings
