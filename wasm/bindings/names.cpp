#include "wasm/bindings/convert.hpp"

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/formats/tree_file.hpp"
#include "core/tree/clade_labels.hpp"
#include "core/tree/name_index.hpp"
#include "core/tree/spelling.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp::bindings {
namespace {

struct NameMatches {
  std::vector<std::int32_t> starts;
  std::vector<TipIndex> tips;
};

struct CladeRange {
  NodeId node;
  TipIndex firstTip;
  TipIndex tips;
};

NameIndex indexNames(const TreeFile& file) { return {file.tree, file.names}; }

// Each name ends in NUL: one copy is far quicker than a call for each string.
NameMatches matchNames(const NameIndex& index, const Bytes& packedNames) {
  const std::string names = textOf(packedNames);
  NameMatches matches{{0}, {}};
  for (std::size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
    for (const TipIndex tip : index.find(names.c_str() + at)) matches.tips.push_back(tip);
    matches.starts.push_back(static_cast<std::int32_t>(matches.tips.size()));
  }
  return matches;
}

std::vector<std::string> suggestNames(const TreeFile& file, const std::string& name) {
  return nearMisses(file.tree, file.tree.tips(), name);
}

Bytes distinctNames(const TreeFile& file, const std::vector<TipIndex>& tips) {
  checkTips(file.tree, tips);
  std::string packed;
  forEachIn(0, std::ssize(tips),
            [&](std::int32_t at) { (packed += file.names.of(file.tree, tips[at])) += '\0'; });
  return bytesOf(packed);
}

CladeRange cladeAt(const TreeFile& file, double number) {
  if (!(number >= 0 && number < file.tree.nodeCount()) || number != static_cast<NodeId>(number)) {
    throw InputError("There is no node ", number, " in this tree.");
  }
  const auto node = static_cast<NodeId>(number);
  return {node, file.tree.firstTip(node), file.tree.tipsUnder(node)};
}

CladeRange cladeCalled(const TreeFile& file, const std::string& label) {
  const auto tip = file.names.findNumbered(file.tree, label);
  return cladeAt(file, tip ? file.tree.tipNode(*tip) : findClade(file.tree, label));
}

}  // namespace

EMSCRIPTEN_BINDINGS(names) {
  using namespace emscripten;
  class_<NameIndex>("NameIndex");
  value_object<NameMatches>("NameMatches")
      .field("starts", &NameMatches::starts)
      .field("tips", &NameMatches::tips);
  value_object<CladeRange>("CladeRange")
      .field("node", &CladeRange::node)
      .field("firstTip", &CladeRange::firstTip)
      .field("tips", &CladeRange::tips);
  function("indexNames", &indexNames, return_value_policy::take_ownership());
  function("matchNames", &matchNames);
  function("suggestNames", &suggestNames);
  function("distinctNames", &distinctNames);
  function("cladeAt", &cladeAt);
  function("cladeCalled", &cladeCalled);
}

}  // namespace phylodpp::bindings
