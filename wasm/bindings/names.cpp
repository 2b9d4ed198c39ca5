#include "wasm/bindings/convert.hpp"

#include "core/base/error.hpp"
#include "core/base/short_calls.hpp"
#include "core/formats/tree_file.hpp"
#include "core/table/name_matching.hpp"
#include "core/table/tip_table.hpp"
#include "core/tree/clade_labels.hpp"
#include "core/tree/spelling.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp::bindings {
namespace {

struct CladeRange {
  NodeId node;
  TipIndex firstTip;
  TipIndex tips;
};

std::string respellInJs(std::string_view text, Spelling spelling) {
  const emscripten::val string{std::string(text)};
  if (spelling == Spelling::lowerCase) return string.call<std::string>("toLowerCase");
  return string.call<std::string>("normalize",
                                  emscripten::val(spelling == Spelling::composed ? "NFC" : "NFD"));
}

// Each name ends in NUL: one copy is far quicker than a call for each string.
NameMatches matchPackedNames(const TipTable& table, const Bytes& packedNames, bool byParts) {
  const std::string text = textOf(packedNames);
  std::vector<std::string_view> names;
  for (std::size_t at = 0; at < text.size(); at += names.back().size() + 1) {
    names.emplace_back(text.c_str() + at);
  }
  return byParts ? matchEachName(table.nameIndex(), names) : table.nameIndex().findEach(names);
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
  useUnicodeTables(&respellInJs);
  value_object<NameMatches>("NameMatches")
      .field("starts", &NameMatches::starts)
      .field("tips", &NameMatches::tips)
      .field("notices", &NameMatches::notices);
  value_object<CladeRange>("CladeRange")
      .field("node", &CladeRange::node)
      .field("firstTip", &CladeRange::firstTip)
      .field("tips", &CladeRange::tips);
  function("matchNames", &matchPackedNames);
  function("suggestNames", &suggestNames);
  function("distinctNames", &distinctNames);
  function("cladeAt", &cladeAt);
  function("cladeCalled", &cladeCalled);
}

}  // namespace phylodpp::bindings
