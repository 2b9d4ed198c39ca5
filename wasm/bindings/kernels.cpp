#include "wasm/bindings/convert.hpp"

#include "core/base/names.hpp"
#include "core/base/numbers.hpp"
#include "core/formats/newick_writer.hpp"
#include "core/formats/tree_file.hpp"
#include "core/kernels/feature_kernel.hpp"
#include "core/kernels/presence.hpp"
#include "core/kernels/profile_kernel.hpp"
#include "core/kernels/tip_kernel.hpp"
#include "core/kernels/tree_set_kernel.hpp"
#include "core/kernels/tree_space.hpp"
#include "core/tree/lengths.hpp"
#include "core/tree/prune.hpp"
#include "core/tree/tip_set.hpp"
#include "wasm/bindings/held_kernel.hpp"

namespace phylodpp::bindings {
namespace {

using Eigen::MatrixXd;

HeldKernel holdMatrix(MatrixXd matrix, std::string_view name) {
  return {std::make_unique<MatrixKernel>(std::move(matrix)), std::string(name)};
}

HeldKernel holdGaussian(MatrixXd matrix, std::string_view name, std::optional<double> sigma) {
  sigma = makeGaussian(matrix, sigma);
  HeldKernel held = holdMatrix(std::move(matrix), name);
  held.sigma = sigma;
  return held;
}

HeldKernel onTips(const TreeFile& file, const std::string& name) {
  const KernelKind kind = kernelNamed(name, file.tree);
  const bool seesLengths = kind == KernelKind::lengths || kind == KernelKind::unrooted;
  return {.kernel = tipKernel(file.tree, kind),
          .name = std::string(nameOf(kind)),
          .tree = seesLengths ? file.tree : measured(file.tree, Lengths::unit)};
}

HeldKernel onTraits(const std::vector<Trait>& traits, bool gaussian, std::optional<double> sigma) {
  auto linear = std::make_unique<LinearKernel>(traitFeatures(traits));
  if (!gaussian) return {std::move(linear), "traits"};
  requireAtMost(matrixLimit, linear->size(), "The Gaussian kernel", "tips");
  return holdGaussian(linear->gram(), "traits", sigma);
}

std::vector<std::string> cellsDown(const Table& table, std::int32_t column) {
  std::vector<std::string> cells(table.rowCount());
  for (std::int32_t row = 0; row < table.rowCount(); ++row) cells[row] = table.cell(row, column);
  return cells;
}

Presences presencesIn(const Table& table, bool tipsAreColumns,
                      const std::vector<std::int32_t>& tips,
                      const std::vector<std::int32_t>& genes) {
  return readPresences(table, {.tipsAreColumns = tipsAreColumns, .tips = tips, .genes = genes});
}

// Carries a tree to the core that will hold a matrix, without the tips that have no data.
Bytes newickOfTips(const TreeFile& file, const std::vector<TipIndex>& tips) {
  if (std::ssize(tips) == file.tree.tipCount()) return bytesOf(writeNewick(file.tree));
  return bytesOf(writeNewick(prune(file.tree, tipSet(file.tree, tips))));
}

HeldKernel onProfiles(const Bytes& newick, const Profiles& profiles, const ProfileModel& model,
                      const std::string& formName, const ProgressCallback& callback) {
  constexpr std::array<std::string_view, 4> forms{"raw", "normalized", "clades", "dot"};
  if (formName == "dot") {
    const auto states = static_cast<int>(model.rootChances.size());
    return {std::make_unique<LinearKernel>(profileIndicators(profiles, states)), formName};
  }
  const TreeFile file = readTreeFile(textOf(newick));
  const Progress progress = progressOf(callback);
  const auto form = enumNamed<ProfileForm>(forms, formName, "form");
  if (auto kernel = profileKernel(file.tree, profiles, model, form, progress)) {
    return {std::move(kernel), formName};
  }
  return {profileKernel(file.tree, profiles, model, ProfileForm::normalized, progress),
          "normalized"};
}

TreeSet readTrees(const Bytes& bytes, double burnin, double every) {
  return readTreeSet(textOf(bytes), burnin, wholeNumber(every, "The thinning interval", 1));
}

std::vector<std::int32_t> treeNumbers(const TreeSet& trees) {
  std::vector<std::int32_t> numbers;
  for (const TreeSet::Member& member : trees.members()) numbers.push_back(member.number);
  return numbers;
}

std::vector<std::string> treeNotices(const TreeSet& trees) { return trees.notices; }

Bytes newickOfTrees(const TreeSet& trees, const std::vector<std::int32_t>& chosen) {
  std::string text;
  for (const std::int32_t index : chosen) text += writeNewick(trees.members().at(index).tree);
  return bytesOf(text);
}

struct TreeKernelSettings {
  std::string features;
  double lambda;
  double time;
  bool gaussian;
  std::optional<double> sigma;
};

MatrixXd treeMatrix(const TreeSet& trees, const TreeKernelSettings& settings,
                    const Progress& progress) {
  enum class Features { splits, branchScore, path, kendallColijn, nni };
  constexpr std::array<std::string_view, 5> names{"splits", "branch-score", "path",
                                                  "kendall-colijn", "nni"};
  switch (enumNamed<Features>(names, settings.features, "kernel on trees")) {
    case Features::splits:
      return splitMatrix(trees);
    case Features::branchScore:
      return branchScoreMatrix(trees);
    case Features::path:
      return pathMatrix(trees, settings.lambda, progress);
    case Features::kendallColijn:
      return kendallColijnMatrix(trees, settings.lambda, progress);
    case Features::nni:
      return nniDiffusionMatrix(trees, settings.time);
  }
}

HeldKernel onTrees(const TreeSet& trees, const TreeKernelSettings& settings,
                   const ProgressCallback& callback) {
  MatrixXd matrix = treeMatrix(trees, settings, progressOf(callback));
  return settings.gaussian ? holdGaussian(std::move(matrix), settings.features, settings.sigma)
                           : holdMatrix(std::move(matrix), settings.features);
}

}  // namespace

EMSCRIPTEN_BINDINGS(kernels) {
  using namespace emscripten;
  const return_value_policy::take_ownership owned;
  class_<HeldKernel>("HeldKernel")
      .property("name", &HeldKernel::name)
      .property("sigma", &HeldKernel::sigma);
  class_<TreeSet>("TreeSet");
  value_object<Trait>("Trait").field("values", &Trait::values).field("isClass", &Trait::isClass);
  registerVector<Trait>("Trait[]");
  value_object<Profiles>("Profiles")
      .field("count", &Profiles::count)
      .field("states", &Profiles::states);
  value_object<ProfileModel>("ProfileModel")
      .field("rootChances", &ProfileModel::rootChances)
      .field("stay", &ProfileModel::stay)
      .field("rate", &ProfileModel::rate)
      .field("wholeFamilies", &ProfileModel::wholeFamilies);
  value_object<TreeKernelSettings>("TreeKernelSettings")
      .field("features", &TreeKernelSettings::features)
      .field("lambda", &TreeKernelSettings::lambda)
      .field("time", &TreeKernelSettings::time)
      .field("gaussian", &TreeKernelSettings::gaussian)
      .field("sigma", &TreeKernelSettings::sigma);
  value_object<Presences>("Presences")
      .field("states", &Presences::states)
      .field("descriptions", &Presences::descriptions)
      .field("notices", &Presences::notices);
  function("cellsDown", &cellsDown);
  function("readPresences", &presencesIn);
  function("kernelOnTips", &onTips, owned);
  function("kernelOnTraits", &onTraits, owned);
  function("kernelOnProfiles", &onProfiles, owned);
  function("kernelOnTrees", &onTrees, owned);
  function("readTreeSet", &readTrees, owned);
  function("treeSetNumbers", &treeNumbers);
  function("treeSetNotices", &treeNotices);
  function("newickOfTips", &newickOfTips);
  function("newickOfTrees", &newickOfTrees);
}

}  // namespace phylodpp::bindings
