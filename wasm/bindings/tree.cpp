#include "wasm/bindings/convert.hpp"

#include "core/formats/tree_file.hpp"
#include "core/tree/lengths.hpp"
#include "core/tree/tip_set.hpp"

namespace phylodpp::bindings {
namespace {

struct TreeInfo {
  TipIndex tips;
  NodeId nodes;
  std::int32_t height;
  std::optional<double> totalLength;
  bool usableLengths;
  bool measuresTips;
  std::int32_t number;
  std::string onceMisread;
  std::int32_t trees;
  std::vector<std::string> notices;
};

TreeInfo infoOf(const TreeFile& file) {
  const Tree& tree = file.tree;
  const LengthSummary& lengths = tree.lengthSummary();
  return {.tips = tree.tipCount(),
          .nodes = tree.nodeCount(),
          .height = tree.height(),
          .totalLength = lengths.given > 0 ? std::optional(lengths.totalAsWritten) : std::nullopt,
          .usableLengths = tree.hasUsableLengths(),
          .measuresTips = defaultLengths(tree) == Lengths::given,
          .number = file.number,
          .onceMisread = file.onceMisread,
          .trees = file.treeCount,
          .notices = file.notices};
}

std::vector<std::string> tipNames(const TreeFile& file, const std::vector<TipIndex>& tips) {
  checkTips(file.tree, tips);
  std::vector<std::string> names;
  names.reserve(tips.size());
  for (const TipIndex tip : tips) names.emplace_back(file.tree.tipName(tip));
  return names;
}

EMSCRIPTEN_DECLARE_VAL_TYPE(Filler);

// JS writes the text in place, so a file on disk needs no copy outside wasm.
TreeFile readText(std::size_t size, const Filler& fill, std::int32_t number,
                  const std::string& clade, NodeId cladeNode,
                  const std::vector<std::string>& notices) {
  std::string text = textOfSize(size);
  fill(emscripten::typed_memory_view(size, reinterpret_cast<std::uint8_t*>(text.data())));
  TreeChoice choice{.number = number, .clade = clade};
  if (cladeNode != noNode) choice.cladeNode = cladeNode;
  TreeFile file = readTreeFile(text, choice);
  file.notices.insert(file.notices.begin(), notices.begin(), notices.end());
  return file;
}

struct AnnotationCells {
  std::vector<std::string> columns;
  std::vector<TipIndex> tips;
  std::vector<std::int32_t> cellColumns;
  std::vector<std::uint8_t> values;
};

AnnotationCells annotationsOf(const TreeFile& file) {
  AnnotationTable table = file.annotations.table();
  return {std::move(table.columns),
          std::move(table.cellTips),
          std::move(table.cellColumns),
          {table.cellValues.begin(), table.cellValues.end()}};
}

}  // namespace

EMSCRIPTEN_BINDINGS(tree) {
  using namespace emscripten;
  register_type<Filler>("(room: Uint8Array) => void");
  class_<TreeFile>("TreeFile");
  value_object<TreeInfo>("TreeInfo")
      .field("tips", &TreeInfo::tips)
      .field("nodes", &TreeInfo::nodes)
      .field("height", &TreeInfo::height)
      .field("totalLength", &TreeInfo::totalLength)
      .field("usableLengths", &TreeInfo::usableLengths)
      .field("measuresTips", &TreeInfo::measuresTips)
      .field("number", &TreeInfo::number)
      .field("onceMisread", &TreeInfo::onceMisread)
      .field("trees", &TreeInfo::trees)
      .field("notices", &TreeInfo::notices);
  value_object<AnnotationCells>("AnnotationCells")
      .field("columns", &AnnotationCells::columns)
      .field("tips", &AnnotationCells::tips)
      .field("cellColumns", &AnnotationCells::cellColumns)
      .field("values", &AnnotationCells::values);
  function("tipAnnotations", &annotationsOf);
  function("readTreeFile", &readText, return_value_policy::take_ownership());
  function("treeInfo", &infoOf);
  function("tipNames", &tipNames);
}

}  // namespace phylodpp::bindings
