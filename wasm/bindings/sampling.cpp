#include "wasm/bindings/convert.hpp"

#include "core/formats/tree_file.hpp"
#include "core/runs/sample.hpp"
#include "core/selection/nearest.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp::bindings {
namespace {

using Tips = std::vector<TipIndex>;

struct ScoredSet {
  std::string kernel;
  Tips tips;
  Scores scores;
};

Sample drawSample(const TreeFile& file, const Request& request, bool withScores,
                  const ProgressCallback& progress) {
  return sample(Plan(file.tree, request), withScores, progressOf(progress));
}

ScoredSet scoreSet(const TreeFile& file, const Tips& tips, const Request& request) {
  const KernelKind kind = kernelNamed(request.kernel, file.tree);
  const Tips set = distinctTips(file.tree, tips);
  const Tree tree = measured(file.tree, lengthsFor(file.tree, request));
  const Scorer scorer(tree, kind, Candidates(file.tree, request.tips));
  return {std::string(nameOf(kind)), set, scorer.score(set)};
}

Nearest nearestPicks(const TreeFile& file, const Tips& tips) {
  return nearestToTips(file.tree, distinctTips(file.tree, tips));
}

void bindRequest() {
  using emscripten::value_object;
  value_object<TipRules>("TipRules")
      .field("keep", &TipRules::keep)
      .field("exclude", &TipRules::exclude)
      .field("weights", &TipRules::weights)
      .field("ignoreExcluded", &TipRules::ignoreExcluded);
  value_object<GroupRule>("GroupRule")
      .field("name", &GroupRule::name)
      .field("min", &GroupRule::min)
      .field("max", &GroupRule::max);
  registerVector<GroupRule>("GroupRule[]");
  value_object<GroupRules>("GroupRules")
      .field("groupOfTip", &GroupRules::groupOfTip)
      .field("groups", &GroupRules::groups)
      .field("minPerGroup", &GroupRules::minPerGroup)
      .field("maxPerGroup", &GroupRules::maxPerGroup);
  value_object<Request>("Request")
      .field("k", &Request::k)
      .field("method", &Request::method)
      .field("kernel", &Request::kernel)
      .field("seed", &Request::seed)
      .field("draws", &Request::draws)
      .field("firstDraw", &Request::firstDraw)
      .field("steps", &Request::steps)
      .field("strength", &Request::strength)
      .field("radius", &Request::radius)
      .field("binary", &Request::binary)
      .field("lengths", &Request::lengths)
      .field("balance", &Request::balance)
      .field("tips", &Request::tips)
      .field("groups", &Request::groups);
}

void bindResults() {
  using emscripten::value_object;
  value_object<Scores>("Scores")
      .field("logDet", &Scores::logDet)
      .field("pd", &Scores::pd)
      .field("rootedPd", &Scores::rootedPd)
      .field("meanDistance", &Scores::meanDistance);
  registerVector<Scores>("Scores[]");
  value_object<Optimality>("Optimality")
      .field("objective", &Optimality::objective)
      .field("bound", &Optimality::bound);
  emscripten::register_optional<Optimality>();
  value_object<Sample>("Sample")
      .field("method", &Sample::method)
      .field("kernel", &Sample::kernel)
      .field("k", &Sample::k)
      .field("steps", &Sample::steps)
      .field("optimality", &Sample::optimality)
      .field("notices", &Sample::notices)
      .field("tips", &Sample::tips)
      .field("scores", &Sample::scores);
  value_object<ScoredSet>("ScoredSet")
      .field("kernel", &ScoredSet::kernel)
      .field("tips", &ScoredSet::tips)
      .field("scores", &ScoredSet::scores);
  value_object<Nearest>("NearestPicks")
      .field("nearest", &Nearest::tips)
      .field("distance", &Nearest::distances);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sampling) {
  using namespace emscripten;
  bindRequest();
  bindResults();
  function("sample", &drawSample);
  function("score", &scoreSet);
  function("nearestPicks", &nearestPicks);
}

}  // namespace phylodpp::bindings
