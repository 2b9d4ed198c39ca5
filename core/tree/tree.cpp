#include "core/tree/tree.hpp"

#include <cmath>

namespace phylodpp {

std::optional<double> Tree::writtenLength(NodeId node) const {
  if (std::isnan(lengths_[node])) return std::nullopt;
  return lengths_[node];
}

}  // namespace phylodpp
