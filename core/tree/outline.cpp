#include "core/tree/outline.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "core/base/error.hpp"

namespace phylodpp {
namespace {

// More siblings than this are shown in groups.
constexpr std::int32_t mostSiblings = 40;
constexpr std::int32_t groupCount = 12;
// Clades without marks are opened only to reach this many rows.
constexpr std::int32_t fewestRows = 24;

bool holds(const Place& outer, const Place& inner) {
  return outer.node <= inner.node && inner.end <= outer.end;
}

class Outliner {
 public:
  Outliner(const Tree& tree, std::span<const TipIndex> marked, const OutlineRequest& request)
      : tree_(tree), marked_(marked), request_(request) {
    NodeId first = request.focus.node;
    NodeId end = request.focus.end;
    while (first != rootNode && (tree.firstTip(end) - tree.firstTip(first) == 1 ||
                                 tree.tipsUnder(tree.parent(first)) <= request.rows)) {
      first = tree.parent(first);
      end = tree.end(first);
    }
    items_.push_back({.shown = nodeFor(first, end), .parts = {}});
    showsAll_ = items_[0].shown.place.tips <= request.rows;
  }

  std::vector<OutlineNode> run() {
    openByMarks();
    // Afterwards, so that opening one clade never closes another.
    for (std::size_t item = 0; item < items_.size(); ++item) {
      const Place place = items_[item].shown.place;
      const auto isInside = [&](const Place& opened) { return holds(place, opened); };
      if (std::ranges::any_of(request_.opened, isInside)) open(item, mostOutlineRows);
    }
    return flatten();
  }

 private:
  struct Item {
    OutlineNode shown;
    std::vector<std::size_t> parts;
  };

  std::int32_t marksIn(NodeId first, NodeId end) const {
    return static_cast<std::int32_t>(std::ranges::lower_bound(marked_, tree_.firstTip(end)) -
                                     std::ranges::lower_bound(marked_, tree_.firstTip(first)));
  }

  std::vector<NodeId> siblingsIn(NodeId first, NodeId end) const {
    std::vector<NodeId> siblings;
    for (NodeId node = first; node < end; node = tree_.end(node)) siblings.push_back(node);
    return siblings;
  }

  OutlineNode nodeFor(NodeId first, NodeId end) const {
    OutlineNode shown;
    shown.marked = marksIn(first, end);
    if (tree_.end(first) != end) {
      const TipIndex firstTip = tree_.firstTip(first);
      shown.place = {first, end, firstTip, tree_.firstTip(end) - firstTip, {}};
      shown.siblings = static_cast<std::int32_t>(siblingsIn(first, end).size());
      return shown;
    }
    NodeId named = first;
    shown.length = tree_.length(first);
    while (!tree_.isTip(first) && tree_.end(first + 1) == end) {
      shown.length += tree_.length(++first);
      if (tree_.isTip(first) || isCladeName(tree_.label(first))) named = first;
    }
    shown.place = placeOf(tree_, first);
    shown.place.name = placeOf(tree_, named).name;
    return shown;
  }

  // Where the parts of a place start. Marked siblings stand alone, with the others in runs between.
  std::vector<NodeId> cutsOf(const OutlineNode& shown) const {
    const NodeId end = shown.place.end;
    std::vector<NodeId> siblings =
        siblingsIn(shown.place.node + (shown.siblings == 1 ? 1 : 0), end);
    const auto count = std::ssize(siblings);
    if (showsAll_) return siblings;
    std::vector<NodeId> cuts;
    if (shown.marked > 0 && (count <= mostSiblings || shown.marked <= mostSiblings / 2)) {
      bool wasMarked = true;
      for (const NodeId node : siblings) {
        const bool isMarked = marksIn(node, tree_.end(node)) > 0;
        if (isMarked || wasMarked) cuts.push_back(node);
        wasMarked = isMarked;
      }
      return cuts;
    }
    if (count <= mostSiblings) return siblings;
    for (std::int64_t group = 0; group < groupCount; ++group) {
      cuts.push_back(siblings[group * count / groupCount]);
    }
    return cuts;
  }

  void open(std::size_t item, std::int32_t mostRows) {
    if (items_[item].shown.place.tips == 1 || !items_[item].parts.empty()) return;
    std::vector<NodeId> cuts = cutsOf(items_[item].shown);
    const auto added = static_cast<std::int32_t>(cuts.size()) - 1;
    if (item > 0 && rows_ + added > mostRows) return;
    rows_ += added;
    cuts.push_back(items_[item].shown.place.end);
    for (std::int32_t part = 0; part <= added; ++part) {
      items_[item].parts.push_back(items_.size());
      items_.push_back({.shown = nodeFor(cuts[part], cuts[part + 1]), .parts = {}});
    }
  }

  void openByMarks() {
    std::priority_queue<std::tuple<std::int32_t, TipIndex, std::size_t>> waiting;
    for (waiting.emplace(0, 0, 0); !waiting.empty();) {
      const auto [marks, tips, item] = waiting.top();
      waiting.pop();
      open(item, marks > 0 || showsAll_ ? request_.rows : std::min(fewestRows, request_.rows));
      for (const std::size_t part : items_[item].parts) {
        waiting.emplace(items_[part].shown.marked, items_[part].shown.place.tips, part);
      }
    }
  }

  std::vector<OutlineNode> flatten() const {
    std::vector<OutlineNode> nodes;
    std::vector<std::pair<std::size_t, std::int32_t>> stack{{0, -1}};
    while (!stack.empty()) {
      auto [index, parent] = stack.back();
      stack.pop_back();
      const Item& item = items_[index];
      const Place& place = item.shown.place;
      const auto isThis = [&](const Place& other) {
        return holds(place, other) && holds(other, place);
      };
      const bool isOpen =
          !item.parts.empty() && (index == 0 || std::ranges::none_of(request_.folded, isThis));
      // An open run of siblings is no clade, so its parts hang from its parent.
      if (index == 0 || !isOpen || item.shown.siblings == 1) {
        nodes.push_back(item.shown);
        nodes.back().parent = parent;
        nodes.back().folded = !isOpen && place.tips > 1;
        parent = static_cast<std::int32_t>(nodes.size()) - 1;
      }
      if (!isOpen) continue;
      for (auto part = item.parts.rbegin(); part != item.parts.rend(); ++part) {
        stack.emplace_back(*part, parent);
      }
    }
    return nodes;
  }

  const Tree& tree_;
  std::span<const TipIndex> marked_;
  const OutlineRequest& request_;
  std::vector<Item> items_;
  std::int32_t rows_ = 1;
  bool showsAll_ = false;
};

void checkRequest(const Tree& tree, const OutlineRequest& request) {
  if (request.rows < 1 || request.rows > mostOutlineRows) {
    throw InputError("An outline has from 1 to ", mostOutlineRows, " rows.");
  }
  const Place& focus = request.focus;
  const NodeId parent = tree.parent(placeOf(tree, focus.node).node);
  const NodeId limit = parent == noNode ? tree.nodeCount() : tree.end(parent);
  NodeId end = tree.end(focus.node);
  while (end < std::min(focus.end, limit)) end = tree.end(end);
  if (end != focus.end) throw InputError("The outline's focus is not a place in this tree.");
}

}  // namespace

std::vector<OutlineNode> outlineOf(const Tree& tree, std::span<const TipIndex> marked,
                                   const OutlineRequest& request) {
  checkRequest(tree, request);
  return Outliner(tree, marked, request).run();
}

}  // namespace phylodpp
