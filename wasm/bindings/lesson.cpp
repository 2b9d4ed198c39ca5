#include "wasm/bindings/convert.hpp"

#include "core/base/numbers.hpp"
#include "core/formats/tree_file.hpp"
#include "core/lesson/mixing.hpp"
#include "core/lesson/subsets.hpp"
#include "core/lesson/tally.hpp"
#include "core/tree/lengths.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp::bindings {
namespace {

std::int32_t sizeIn(const Tree& tree, double k) {
  return static_cast<std::int32_t>(wholeNumber(k, "k", 1, tree.tipCount()));
}

RankedSets ranked(const TreeFile& file, double k) {
  return rankSets(file.tree, sizeIn(file.tree, k));
}

Mixing mixing(const TreeFile& file, double k, double epsilon) {
  return trueMixing(file.tree, sizeIn(file.tree, k), epsilon);
}

double determinant(const TreeFile& file, const std::vector<TipIndex>& tips) {
  std::vector<TipIndex> checked;
  for (const NodeId tip : tipSet(file.tree, tips)) checked.push_back(file.tree.firstTip(tip));
  return ancestorDeterminant(file.tree, checked);
}

std::vector<double> rootDistances(const TreeFile& file) {
  const Tree tree = measured(file.tree, defaultLengths(file.tree));
  std::vector<double> distances(tree.nodeCount());
  for (NodeId node = 1; node < tree.nodeCount(); ++node) {
    distances[node] = distances[tree.parent(node)] + tree.length(node);
  }
  return distances;
}

CladeTally tally(const TreeFile& file, NodeId clade, const std::vector<TipIndex>& draws,
                 std::int32_t k) {
  return tallyClade(file.tree, clade, draws, k);
}

}  // namespace

EMSCRIPTEN_BINDINGS(lesson) {
  using namespace emscripten;
  value_object<RankedSets>("RankedSets")
      .field("tips", &RankedSets::tips)
      .field("determinants", &RankedSets::determinants)
      .field("probabilities", &RankedSets::probabilities)
      .field("normalizer", &RankedSets::normalizer);
  value_object<Mixing>("Mixing")
      .field("fromSlowest", &Mixing::fromSlowest)
      .field("starts", &Mixing::starts)
      .field("sets", &Mixing::sets)
      .field("fromUniform", &Mixing::fromUniform)
      .field("asPrinted", &Mixing::asPrinted)
      .field("steps", &Mixing::steps)
      .field("bound", &Mixing::bound)
      .field("printedBound", &Mixing::printedBound);
  value_object<CladeTally>("CladeTally")
      .field("meanPicks", &CladeTally::meanPicks)
      .field("low", &CladeTally::low)
      .field("high", &CladeTally::high)
      .field("missed", &CladeTally::missed)
      .field("edgesApart", &CladeTally::edgesApart)
      .field("picksByDraw", &CladeTally::picksByDraw)
      .field("edgesByDraw", &CladeTally::edgesByDraw);
  function("rootDistances", &rootDistances);
  function("rankSets", &ranked);
  function("trueMixing", &mixing);
  function("ancestorDeterminant", &determinant);
  function("tallyClade", &tally);
}

}  // namespace phylodpp::bindings
