#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/table/dictionary.hpp"

namespace phylodpp {

struct Taxonomy {
  std::string newick;
  std::vector<std::int32_t> rowOfTip;
  // The rows that are clades of other rows.
  std::int32_t higherRows = 0;
  std::vector<std::string> notices;
};

// Merges lineages into a tree, with one tip added for each row. Children stay in the order of their
// first rows. The texts must outlive it.
class TaxonomyBuilder {
 public:
  // The node at the end of the lineage, which is added if it is new.
  std::int32_t cladeOf(std::span<const std::string_view> lineage);
  void addTip(std::int32_t clade, std::string_view name) { add(clade, name, rows_++); }
  // The last taxon is the tip, unless another row passes through it, as in MetaPhlAn's tables.
  void addLineage(std::span<const std::string_view> lineage);

  Taxonomy finish() &&;

 private:
  static constexpr std::int32_t none = -1;

  struct Node {
    std::string_view name;
    std::int32_t parent = none;
    std::int32_t row = none;  // of a tip
    std::int32_t firstChild = none;
    std::int32_t nextSibling = none;
  };

  std::int32_t add(std::int32_t parent, std::string_view name, std::int32_t row);
  void appendName(std::string& newick, const Node& node) const;

  std::vector<Node> nodes_ = {Node{}};
  // A clade's name in the scope of its parent's node.
  Dictionary clades_;
  std::vector<std::int32_t> nodeOfClade_;
  std::int32_t rows_ = 0;
  bool endsInTips_ = false;
};

}  // namespace phylodpp
