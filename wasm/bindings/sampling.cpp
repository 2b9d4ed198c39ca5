// Samples and scores, with the facts about them.
#include "wasm/bindings/convert.hpp"

#include "core/requests/report.hpp"
#include "core/selection/nearest.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp::bindings {
namespace {

using Tips = std::vector<TipIndex>;

struct Report : Sample {
  Facts facts;
};

struct ScoredSet {
  std::string kernel;
  Tips tips;
  Scores scores;
};

Report reportOn(const Resolved& run, const Plan& plan, Sample sample) {
  Facts facts = factsOf(run, plan, sample);
  return {std::move(sample), std::move(facts)};
}

Report drawSample(const TreeFile& file, const Resolved& run, bool withScores,
                  const ProgressCallback& progress) {
  const Plan plan(file.tree, run);
  return reportOn(run, plan, sample(plan, withScores, progressOf(progress)));
}

Report reportOnTips(const TreeFile& file, const Resolved& run, bool withScores, const Tips& tips) {
  const Plan plan(file.tree, run);
  return reportOn(run, plan, sampleOf(plan, distinctTips(file.tree, tips), withScores));
}

Reasons reasons(const TreeFile& file, const Resolved& run, const Tips& picks) {
  return reasonsFor(run, Plan(file.tree, run), picks);
}

Tree measuredFor(const TreeFile& file, const Request& request) {
  return measured(file.tree, lengthsFor(file.tree, request));
}

std::string lengthsOf(const TreeFile& file, const Request& request) {
  return std::string(lengthsNames[static_cast<std::size_t>(lengthsFor(file.tree, request))]);
}

ScoredSet scoreSet(const TreeFile& file, const Tips& tips, const Request& request) {
  const KernelKind kind = kernelNamed(request.kernel, file.tree);
  const Tips set = distinctTips(file.tree, tips);
  const Tree tree = measuredFor(file, request);
  const Scorer scorer(tree, kind, Candidates(tree, request.tips));
  return {std::string(nameOf(kind)), set, scorer.score(set)};
}

Nearest nearestPicks(const TreeFile& file, const Tips& tips, const Request& request) {
  return nearestToTips(measuredFor(file, request), distinctTips(file.tree, tips));
}

void bindFacts() {
  using emscripten::value_object;
  value_object<FilterCount>("FilterCount")
      .field("rule", &FilterCount::rule)
      .field("left", &FilterCount::left);
  registerVector<FilterCount>("FilterCount[]");
  value_object<GroupCount>("GroupCount")
      .field("name", &GroupCount::name)
      .field("tips", &GroupCount::tips)
      .field("eligible", &GroupCount::eligible)
      .field("picks", &GroupCount::picks)
      .field("missing", &GroupCount::missing)
      .field("hasOwnLimits", &GroupCount::hasOwnLimits);
  registerVector<GroupCount>("GroupCount[]");
  value_object<RiskFacts>("RiskFacts")
      .field("source", &RiskFacts::source)
      .field("assumed", &RiskFacts::assumed)
      .field("assumedChance", &RiskFacts::assumedChance)
      .field("expectedLoss", &RiskFacts::expectedLoss)
      .field("expectedLossWithPicks", &RiskFacts::expectedLossWithPicks);
  emscripten::register_optional<RiskFacts>();
  value_object<Facts>("Facts")
      .field("filters", &Facts::filters)
      .field("counted", &Facts::counted)
      .field("eligible", &Facts::eligible)
      .field("kept", &Facts::kept)
      .field("keptAnyway", &Facts::keptAnyway)
      .field("keptAs", &Facts::keptAs)
      .field("focal", &Facts::focal)
      .field("context", &Facts::context)
      .field("excluded", &Facts::excluded)
      .field("excludedAs", &Facts::excludedAs)
      .field("missingWeights", &Facts::missingWeights)
      .field("missingWeight", &Facts::missingWeight)
      .field("columns", &Facts::columns)
      .field("risk", &Facts::risk)
      .field("usesSeed", &Facts::usesSeed)
      .field("groups", &Facts::groups)
      .field("spent", &Facts::spent)
      .field("tiedPicks", &Facts::tiedPicks)
      .field("gaveWay", &Facts::gaveWay)
      .field("identicalPicks", &Facts::identicalPicks);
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
  value_object<Report>("Report")
      .field("method", &Report::method)
      .field("kernel", &Report::kernel)
      .field("lengths", &Report::lengths)
      .field("k", &Report::k)
      .field("steps", &Report::steps)
      .field("optimality", &Report::optimality)
      .field("tips", &Report::tips)
      .field("scores", &Report::scores)
      .field("facts", &Report::facts);
  value_object<ScoredSet>("ScoredSet")
      .field("kernel", &ScoredSet::kernel)
      .field("tips", &ScoredSet::tips)
      .field("scores", &ScoredSet::scores);
  value_object<Nearest>("NearestPicks")
      .field("nearest", &Nearest::tips)
      .field("distance", &Nearest::distances);
  value_object<Reasons>("Reasons")
      .field("reasons", &Reasons::reasons)
      .field("reasonOfTip", &Reasons::reasonOfTip);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sampling) {
  using namespace emscripten;
  bindFacts();
  bindResults();
  function("sample", &drawSample);
  function("reportOnTips", &reportOnTips);
  function("reasons", &reasons);
  function("requestLengths", &lengthsOf);
  function("score", &scoreSet);
  function("nearestPicks", &nearestPicks);
}

}  // namespace phylodpp::bindings
