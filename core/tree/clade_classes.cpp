#include "core/tree/clade_classes.hpp"

#include "core/base/error.hpp"

namespace phylodpp {

std::vector<std::uint8_t> cladeClasses(const ShownTree& shown, std::span<const std::uint8_t> ofTips,
                                       bool ordered) {
  const Tree& tree = shown.tree();
  if (std::ssize(ofTips) != tree.tipCount()) {
    throw InputError("Give one class for each of the ", counted(tree.tipCount(), "tip"), ".");
  }
  // For each row: where the rows that may share its colour end, and the sum of classes from it on.
  std::vector<TipIndex> runEnds(tree.tipCount() + 1);
  std::vector<std::int64_t> sums(tree.tipCount() + 1);
  std::uint8_t next = noClass;
  for (TipIndex row = tree.tipCount() - 1; row >= 0; --row) {
    const std::uint8_t own = ofTips[shown.tipAt(row)];
    const bool runsOn = own != noClass && next != noClass && (ordered || own == next);
    runEnds[row] = runsOn ? runEnds[row + 1] : row + 1;
    sums[row] = sums[row + 1] + own;
    next = own;
  }
  std::vector<std::uint8_t> classes(tree.nodeCount(), noClass);
  for (NodeId node = 0; node < tree.nodeCount(); ++node) {
    const TipIndex first = tree.firstTip(node);
    const TipIndex tips = tree.tipsUnder(node);
    if (runEnds[first] < first + tips) continue;
    classes[node] = static_cast<std::uint8_t>((sums[first] - sums[first + tips] + tips / 2) / tips);
  }
  return classes;
}

}  // namespace phylodpp
