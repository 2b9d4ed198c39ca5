#include "core/tree/tree.hpp"

#include <cmath>

#include "core/base/short_calls.hpp"

namespace phylodpp {

Tree::Tree(std::shared_ptr<const Shape> shape, RawVector<double> lengths, LengthSummary summary)
    : shape_(std::move(shape)),
      heldLengths_(std::make_shared<const RawVector<double>>(std::move(lengths))),
      lengthSummary_(summary) {}

Tree Tree::withLengths(RawVector<double> lengths) const {
  LengthSummary summary;
  forEachIn(1, nodeCount(), [&](NodeId node) {
    if (!std::isnan(lengths[node])) summary.count(lengths[node]);
  });
  return {shape_, std::move(lengths), summary};
}

std::optional<double> Tree::writtenLength(NodeId node) const {
  if (std::isnan(lengths_[node])) return std::nullopt;
  return lengths_[node];
}

}  // namespace phylodpp
