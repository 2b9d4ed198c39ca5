// Exact probabilities, the live chain and its diagnostics.
#include "wasm/bindings/convert.hpp"

#include "core/base/numbers.hpp"
#include "core/formats/tree_file.hpp"
#include "core/runs/chances.hpp"
#include "core/runs/diagnostics.hpp"
#include "core/runs/live_chain.hpp"
#include "core/sampling/theory.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp::bindings {
namespace {

using Tips = std::vector<TipIndex>;

struct Chances {
  std::string method;
  std::string kernel;
  std::string lengths;
  std::vector<double> probabilities;
};

Chances chancesOfTips(const TreeFile& file, const Request& request,
                      const ProgressCallback& progress) {
  const Plan plan(file.tree, request);
  return {std::string(nameOf(plan.method)), std::string(nameOf(plan.kernel)),
          std::string(lengthsNames[static_cast<std::size_t>(plan.lengths)]),
          tipChances(plan, progressOf(progress))};
}

double chanceOfSet(const TreeFile& file, const Tips& tips, Request request) {
  const Tips set = distinctTips(file.tree, tips);
  request.k = static_cast<double>(set.size());
  return logSetChance(Plan(file.tree, request), set);
}

std::vector<CladeCount> countsOfClades(const TreeFile& file, const std::vector<double>& chances) {
  return cladeCounts(file.tree, chances);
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

}  // namespace

EMSCRIPTEN_BINDINGS(chances) {
  using namespace emscripten;
  value_object<Chances>("Chances")
      .field("method", &Chances::method)
      .field("lengths", &Chances::lengths)
      .field("kernel", &Chances::kernel)
      .field("probabilities", &Chances::probabilities);
  value_object<CladeCount>("CladeCount")
      .field("node", &CladeCount::node)
      .field("name", &CladeCount::name)
      .field("tips", &CladeCount::tips)
      .field("expected", &CladeCount::expected);
  registerVector<CladeCount>("CladeCount[]");
  value_object<ChainFrame>("ChainFrame")
      .field("out", &ChainFrame::out)
      .field("in", &ChainFrame::in)
      .field("acceptance", &ChainFrame::acceptance)
      .field("accepted", &ChainFrame::accepted)
      .field("members", &ChainFrame::members)
      .field("logDet", &ChainFrame::logDet);
  value_object<Diagnostics>("Diagnostics")
      .field("verdict", &Diagnostics::verdict)
      .field("method", &Diagnostics::method)
      .field("steps", &Diagnostics::steps)
      .field("rHat", &Diagnostics::rHat)
      .field("effectiveSize", &Diagnostics::effectiveSize)
      .field("tipRHat", &Diagnostics::tipRHat)
      .field("stuckTips", &Diagnostics::stuckTips)
      .field("meanLogDet", &Diagnostics::meanLogDet)
      .field("exactMeanLogDet", &Diagnostics::exactMeanLogDet)
      .field("distanceFromExact", &Diagnostics::distanceFromExact)
      .field("mixingBound", &Diagnostics::mixingBound);
  value_object<Repulsion>("Repulsion")
      .field("ratio", &Repulsion::ratio)
      .field("perSet", &Repulsion::perSet)
      .field("printedBound", &Repulsion::printedBound);
  class_<LiveChain>("LiveChain")
      .smart_ptr<std::shared_ptr<LiveChain>>("SharedLiveChain")
      .function("advance", &advanceChain);
  function("tipChances", &chancesOfTips);
  function("logSetChance", &chanceOfSet);
  function("cladeCounts", &countsOfClades);
  function("startChain", &startChain);
  function("diagnose", &diagnoseChains);
  function("mixingBound", &mixingBound);
  function("repulsion", &repulsion);
}

}  // namespace phylodpp::bindings
