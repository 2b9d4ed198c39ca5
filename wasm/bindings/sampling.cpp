#include "wasm/bindings/convert.hpp"

#include "core/base/numbers.hpp"
#include "core/formats/tree_file.hpp"
#include "core/runs/chances.hpp"
#include "core/runs/diagnostics.hpp"
#include "core/runs/live_chain.hpp"
#include "core/runs/sample.hpp"
#include "core/sampling/theory.hpp"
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

struct Chances {
  std::string kernel;
  std::vector<double> probabilities;
  std::vector<std::string> notices;
};

Tips distinctTips(const Tree& tree, const Tips& tips) {
  if (tips.empty()) throw InputError("The set has no tips.");
  return tipIndices(tree, tipSet(tree, tips));
}

Sample drawSample(const TreeFile& file, const Request& request, bool withScores,
                  const ProgressCallback& progress) {
  return sample(Plan(file.tree, request), withScores, progressOf(progress));
}

ScoredSet scoreSet(const TreeFile& file, const Tips& tips, const Request& request) {
  const KernelKind kind = kernelNamed(request.kernel, file.tree);
  const Tips set = distinctTips(file.tree, tips);
  const Scorer scorer(file.tree, kind, Candidates(file.tree, request.tips));
  return {std::string(nameOf(kind)), set, scorer.score(set)};
}

Chances chancesOfTips(const TreeFile& file, const Request& request,
                      const ProgressCallback& progress) {
  const Plan plan(file.tree, request);
  return {std::string(nameOf(plan.kernel)), tipChances(plan, progressOf(progress)), plan.notices};
}

double chanceOfSet(const TreeFile& file, const Tips& tips, Request request) {
  const Tips set = distinctTips(file.tree, tips);
  request.k = static_cast<double>(set.size());
  return logSetChance(Plan(file.tree, request), set);
}

std::vector<CladeCount> countsOfClades(const TreeFile& file, const std::vector<double>& chances) {
  return cladeCounts(file.tree, chances);
}

Nearest nearestPicks(const TreeFile& file, const Tips& tips) {
  return nearestToTips(file.tree, distinctTips(file.tree, tips));
}

// Embind frees what a shared_ptr holds once JS lets go of it.
std::shared_ptr<LiveChain> startChain(const TreeFile& file, const Request& request) {
  return std::make_shared<LiveChain>(file.tree, request);
}

ChainFrame advanceChain(LiveChain& chain, double steps) {
  return chain.advance(wholeNumber(steps, "The number of steps", 0));
}

Diagnostics diagnoseChains(const TreeFile& file, const Request& request,
                           const ProgressCallback& progress) {
  return diagnose(file.tree, request, progressOf(progress));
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
  value_object<Chances>("Chances")
      .field("kernel", &Chances::kernel)
      .field("probabilities", &Chances::probabilities)
      .field("notices", &Chances::notices);
  value_object<CladeCount>("CladeCount")
      .field("node", &CladeCount::node)
      .field("name", &CladeCount::name)
      .field("tips", &CladeCount::tips)
      .field("expected", &CladeCount::expected);
  registerVector<CladeCount>("CladeCount[]");
  value_object<Nearest>("NearestPicks")
      .field("nearest", &Nearest::tips)
      .field("distance", &Nearest::distances);
  value_object<ChainFrame>("ChainFrame")
      .field("out", &ChainFrame::out)
      .field("in", &ChainFrame::in)
      .field("acceptance", &ChainFrame::acceptance)
      .field("accepted", &ChainFrame::accepted)
      .field("members", &ChainFrame::members)
      .field("logDet", &ChainFrame::logDet);
  value_object<Diagnostics>("Diagnostics")
      .field("steps", &Diagnostics::steps)
      .field("rHat", &Diagnostics::rHat)
      .field("effectiveSize", &Diagnostics::effectiveSize)
      .field("meanLogDet", &Diagnostics::meanLogDet)
      .field("exactMeanLogDet", &Diagnostics::exactMeanLogDet)
      .field("distanceFromExact", &Diagnostics::distanceFromExact)
      .field("mixingBound", &Diagnostics::mixingBound);
  value_object<Repulsion>("Repulsion")
      .field("ratio", &Repulsion::ratio)
      .field("perSet", &Repulsion::perSet)
      .field("printedBound", &Repulsion::printedBound);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sampling) {
  using namespace emscripten;
  bindRequest();
  bindResults();
  class_<LiveChain>("LiveChain")
      .smart_ptr<std::shared_ptr<LiveChain>>("SharedLiveChain")
      .function("advance", &advanceChain);
  function("sample", &drawSample);
  function("score", &scoreSet);
  function("tipChances", &chancesOfTips);
  function("logSetChance", &chanceOfSet);
  function("cladeCounts", &countsOfClades);
  function("nearestPicks", &nearestPicks);
  function("startChain", &startChain);
  function("diagnose", &diagnoseChains);
  function("mixingBound", &mixingBound);
  function("repulsion", &repulsion);
}

}  // namespace phylodpp::bindings
