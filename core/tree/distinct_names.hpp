#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// Names for results. A tip whose name is empty or shared gets its place in the tree, from 1, as in
// "Alba#2" and "unnamed#3". Every other name stays as it is.
class DistinctNames {
 public:
  explicit DistinctNames(const Tree& tree);

  // Ascending.
  const std::vector<TipIndex>& numberedTips() const { return numbered_; }

  std::string of(const Tree& tree, TipIndex tip) const;
  // The numbered tip that `name` stands for, if any.
  std::optional<TipIndex> findNumbered(const Tree& tree, std::string_view name) const;

 private:
  std::vector<TipIndex> numbered_;
  std::string mark_ = "#";  // longer where a name in the file could be mistaken for a numbered one
};

}  // namespace phylodpp
