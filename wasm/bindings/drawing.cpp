#include "wasm/bindings/convert.hpp"

#include <algorithm>

#include "core/formats/tree_file.hpp"
#include "core/tree/outline.hpp"
#include "core/tree/tip_set.hpp"
#include "core/tree/tree_map.hpp"

namespace phylodpp::bindings {
namespace {

std::vector<TipIndex> ascending(const Tree& tree, std::vector<TipIndex> tips) {
  checkTips(tree, tips);
  if (!std::ranges::is_sorted(tips)) std::ranges::sort(tips);
  tips.erase(std::ranges::unique(tips).begin(), tips.end());
  return tips;
}

TreeMap makeTreeMap(const TreeFile& file) { return TreeMap(file.tree); }

Branches mapPaths(const TreeFile& file, const TreeMap& map, const std::vector<TipIndex>& marked,
                  const MapWindow& window) {
  return map.pathsTo(ascending(file.tree, marked), window);
}

std::vector<OutlineNode> outline(const TreeFile& file, const std::vector<TipIndex>& marked,
                                 const OutlineRequest& request) {
  return outlineOf(file.tree, ascending(file.tree, marked), request);
}

Place nodePlace(const TreeFile& file, NodeId node) { return placeOf(file.tree, node); }

Place tipPlace(const TreeFile& file, TipIndex tip) {
  checkTips(file.tree, {&tip, 1});
  return placeOf(file.tree, file.tree.tipNode(tip));
}

Matches search(const TreeFile& file, const std::string& query, std::int32_t most) {
  return findPlaces(file.tree, query, most);
}

}  // namespace

EMSCRIPTEN_BINDINGS(drawing) {
  using namespace emscripten;
  value_object<Place>("Place")
      .field("node", &Place::node)
      .field("end", &Place::end)
      .field("firstTip", &Place::firstTip)
      .field("tips", &Place::tips)
      .field("name", &Place::name);
  registerVector<Place>("Place[]");
  value_object<Matches>("Matches").field("total", &Matches::total).field("best", &Matches::best);
  function("nodePlace", &nodePlace);
  function("tipPlace", &tipPlace);
  function("findPlaces", &search);

  value_object<MapWindow>("MapWindow")
      .field("top", &MapWindow::top)
      .field("bottom", &MapWindow::bottom)
      .field("lines", &MapWindow::lines);
  value_object<Branches>("Branches")
      .field("nodes", &Branches::nodes)
      .field("parents", &Branches::parents)
      .field("tips", &Branches::tips)
      .field("x", &Branches::x)
      .field("y", &Branches::y)
      .field("barTops", &Branches::barTops)
      .field("barBottoms", &Branches::barBottoms);
  value_object<MapFrame>("MapFrame")
      .field("branches", &MapFrame::branches)
      .field("left", &MapFrame::left)
      .field("right", &MapFrame::right)
      .field("landmarks", &MapFrame::landmarks);
  class_<TreeMap>("TreeMap").function("frame", &TreeMap::frame);
  function("makeTreeMap", &makeTreeMap, return_value_policy::take_ownership());
  function("mapPaths", &mapPaths);

  value_object<OutlineRequest>("OutlineRequest")
      .field("focus", &OutlineRequest::focus)
      .field("rows", &OutlineRequest::rows)
      .field("opened", &OutlineRequest::opened)
      .field("folded", &OutlineRequest::folded);
  value_object<OutlineNode>("OutlineNode")
      .field("place", &OutlineNode::place)
      .field("parent", &OutlineNode::parent)
      .field("length", &OutlineNode::length)
      .field("siblings", &OutlineNode::siblings)
      .field("marked", &OutlineNode::marked)
      .field("folded", &OutlineNode::folded);
  registerVector<OutlineNode>("OutlineNode[]");
  function("outline", &outline);
}

}  // namespace phylodpp::bindings
