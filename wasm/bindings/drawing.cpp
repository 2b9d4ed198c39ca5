#include "wasm/bindings/convert.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/names.hpp"
#include "core/formats/tree_file.hpp"
#include "core/tree/clade_classes.hpp"
#include "core/tree/dating.hpp"
#include "core/tree/lengths.hpp"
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

// `lengths` is one of lengthsNames, or "dates".
Tree treeWith(const TreeFile& file, const std::string& lengths) {
  if (lengths == "dates") return withDates(file.tree, file.nodeDates);
  return measured(file.tree, enumNamed<Lengths>(lengthsNames, lengths, "kind of lengths"));
}

std::string usualLengths(const TreeFile& file) {
  return std::string(lengthsNames[static_cast<std::size_t>(defaultLengths(file.tree))]);
}

double rootDate(const TreeFile& file) { return file.nodeDates.empty() ? NAN : file.nodeDates[0]; }

// Empty where there is no such dating; else atRoot and perLength.
std::vector<double> numbersOf(const std::optional<Dating>& dating) {
  return dating ? std::vector{dating->atRoot, dating->perLength} : std::vector<double>();
}

// Takes and gives tips by their place in the file. Nodes and rows are those of the shown tree.
class Picture {
 public:
  Picture(const TreeFile& file, const std::string& lengths, bool midpoint, NodeId outgroup,
          std::int32_t order, bool aligned)
      : shown_(treeWith(file, lengths), {midpoint, outgroup, static_cast<Order>(order)}),
        drawn_(aligned ? measured(shown_.tree(), Lengths::even) : shown_.tree()),
        map_(drawn_) {}

  MapFrame frame(const MapWindow& window) const {
    MapFrame frame = map_.frame(window);
    toTips(frame.branches.tips);
    toTips(frame.cellTips);
    return frame;
  }

  Branches pathsTo(const std::vector<TipIndex>& marked, const MapWindow& window) const {
    Branches paths = map_.pathsTo(rowsOfTips(marked), window);
    toTips(paths.tips);
    return paths;
  }

  Skeleton skeleton(const std::vector<TipIndex>& tips) const {
    if (tips.empty()) return {};
    Skeleton skeleton = skeletonOf(drawn_, ascending(drawn_, rowsOfTips(tips)));
    toTips(skeleton.tips);
    return skeleton;
  }

  Origin originOf(NodeId node) const { return shown_.originOf(node); }

  // Each range's top, then its bottom.
  std::vector<TipIndex> rowsOf(const Origin& origin) const {
    std::vector<TipIndex> ends;
    for (const auto [top, bottom] : shown_.rowsOf(origin)) ends.insert(ends.end(), {top, bottom});
    return ends;
  }

  std::vector<std::uint8_t> classes(const std::vector<std::uint8_t>& ofTips, bool ordered) const {
    return cladeClasses(shown_, ofTips, ordered);
  }

  std::vector<double> ages() const { return numbersOf(datingByAge(shown_.tree())); }

  std::vector<double> calendar(const std::vector<double>& years) const {
    return numbersOf(datingByCalendar(shown_, years));
  }

 private:
  std::vector<TipIndex> rowsOfTips(std::vector<TipIndex> tips) const {
    checkTips(shown_.tree(), tips);
    for (TipIndex& tip : tips) tip = shown_.rowOf(tip);
    return tips;
  }

  void toTips(std::vector<TipIndex>& rows) const {
    for (TipIndex& row : rows) row = row < 0 ? row : shown_.tipAt(row);
  }

  ShownTree shown_;
  Tree drawn_;
  TreeMap map_;
};

std::vector<OutlineNode> outline(const TreeFile& file, const std::string& lengths,
                                 const std::vector<TipIndex>& marked,
                                 const OutlineRequest& request) {
  return outlineOf(treeWith(file, lengths), ascending(file.tree, marked), request);
}

Place nodePlace(const TreeFile& file, NodeId node) { return placeOf(file.tree, node); }

Place tipPlace(const TreeFile& file, TipIndex tip) {
  checkTips(file.tree, {&tip, 1});
  return placeOf(file.tree, file.tree.tipNode(tip));
}

std::vector<NodeId> search(const TreeFile& file, const std::string& query) {
  return findNodes(file.tree, query);
}

// For each node its tip, or -1 for a clade.
std::vector<TipIndex> tipsOfNodes(const TreeFile& file, std::vector<NodeId> nodes) {
  for (NodeId& node : nodes) {
    ensure(node >= 0 && node < file.tree.nodeCount(), "the nodes are the tree's own");
    node = file.tree.isTip(node) ? file.tree.firstTip(node) : -1;
  }
  return nodes;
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
  function("nodePlace", &nodePlace);
  function("tipPlace", &tipPlace);
  function("findNodes", &search);
  function("tipsOfNodes", &tipsOfNodes);
  function("rootDate", &rootDate);
  function("usualLengths", &usualLengths);

  value_object<MapWindow>("MapWindow")
      .field("top", &MapWindow::top)
      .field("bottom", &MapWindow::bottom)
      .field("lines", &MapWindow::lines);
  value_object<Branches>("Branches")
      .field("nodes", &Branches::nodes)
      .field("heads", &Branches::heads)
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
      .field("landmarks", &MapFrame::landmarks)
      .field("firstRow", &MapFrame::firstRow)
      .field("rowsPerCell", &MapFrame::rowsPerCell)
      .field("cellTips", &MapFrame::cellTips);
  value_object<Skeleton>("Skeleton")
      .field("parents", &Skeleton::parents)
      .field("tips", &Skeleton::tips)
      .field("lengths", &Skeleton::lengths);
  value_object<Origin>("Origin").field("node", &Origin::node).field("outside", &Origin::outside);
  class_<Picture>("Picture")
      .constructor<const TreeFile&, const std::string&, bool, NodeId, std::int32_t, bool>()
      .function("frame", &Picture::frame)
      .function("pathsTo", &Picture::pathsTo)
      .function("skeleton", &Picture::skeleton)
      .function("originOf", &Picture::originOf)
      .function("rowsOf", &Picture::rowsOf)
      .function("classes", &Picture::classes)
      .function("ages", &Picture::ages)
      .function("calendar", &Picture::calendar);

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
