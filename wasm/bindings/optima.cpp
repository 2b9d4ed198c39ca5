// Marks, curves and ties.
#include "wasm/bindings/convert.hpp"

#include "core/base/error.hpp"
#include "core/formats/tree_file.hpp"
#include "core/runs/curve.hpp"
#include "core/runs/marks.hpp"
#include "core/tree/span.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp::bindings {
namespace {

using Tips = std::vector<TipIndex>;

Method optimiserFor(bool isDiversity) { return isDiversity ? Method::maxPd : Method::medoids; }

std::vector<ScorePair> pairsOfSets(const TreeFile& file, const Request& request,
                                   const std::vector<Tips>& sets) {
  return scorePairs(file.tree, request, sets);
}

std::vector<ScorePair> pairsOfUniformDraws(const TreeFile& file, const Request& request,
                                           int draws) {
  return uniformScores(file.tree, request, draws);
}

std::vector<ScorePair> pairsOnFrontier(const TreeFile& file, const Request& request,
                                       const std::vector<double>& balances,
                                       const ProgressCallback& progress) {
  return frontier(file.tree, request, balances, progressOf(progress));
}

Optimality bestOfMethod(const TreeFile& file, const Request& request, bool isDiversity,
                        const ProgressCallback& progress) {
  return bestMark(file.tree, request, optimiserFor(isDiversity), progressOf(progress));
}

// Embind frees what a shared_ptr holds once JS lets go of it.
std::shared_ptr<Curve> startCurve(const TreeFile& file, const Request& request, bool isDiversity) {
  return std::make_shared<Curve>(file.tree, request, optimiserFor(isDiversity));
}

std::optional<CurvePoint> pointOfCurve(Curve& curve, TipIndex k) { return curve.at(k); }

CurveReading readCurve(Curve& curve, std::optional<double> target,
                       const ProgressCallback& progress) {
  return curve.read(target, progressOf(progress));
}

std::vector<Tips> alternatives(const TreeFile& file, const Request& request, const Tips& picks,
                               TipIndex most) {
  const Plan plan(file.tree, request);
  if (!optimises(plan.method)) {
    throw InputError(Fault("no-ties", {{"method", nameOf(plan.method)}}), "The method ",
                     nameOf(plan.method), " proves no set best, so it has no ties.");
  }
  if (picks.empty()) throw InputError("The set has no tips.");
  return alternativesOf(plan, tipIndices(file.tree, tipSet(file.tree, picks)), most);
}

}  // namespace

EMSCRIPTEN_BINDINGS(optima) {
  using namespace emscripten;
  registerVector<Tips>("Int32Array[]");
  value_object<ScorePair>("ScorePair")
      .field("diversity", &ScorePair::diversity)
      .field("distance", &ScorePair::distance);
  registerVector<ScorePair>("ScorePair[]");
  value_object<CurvePoint>("CurvePoint")
      .field("k", &CurvePoint::k)
      .field("budget", &CurvePoint::budget)
      .field("value", &CurvePoint::value)
      .field("share", &CurvePoint::share)
      .field("exact", &CurvePoint::exact);
  registerVector<CurvePoint>("CurvePoint[]");
  register_optional<CurvePoint>();
  value_object<CurveReading>("CurveReading")
      .field("points", &CurveReading::points)
      .field("enough", &CurveReading::enough);
  class_<Curve>("Curve")
      .smart_ptr<std::shared_ptr<Curve>>("SharedCurve")
      .function("at", &pointOfCurve)
      .function("read", &readCurve);
  function("scorePairs", &pairsOfSets);
  function("uniformScores", &pairsOfUniformDraws);
  function("frontier", &pairsOnFrontier);
  function("bestMark", &bestOfMethod);
  function("startCurve", &startCurve);
  function("alternatives", &alternatives);
}

}  // namespace phylodpp::bindings
