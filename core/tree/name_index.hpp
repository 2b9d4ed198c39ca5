#pragma once

#include <string_view>
#include <vector>

#include "core/tree/distinct_names.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

// Finds tips by name. The tree and its names must outlive the index.
class NameIndex {
 public:
  NameIndex(const Tree& tree, const DistinctNames& names);

  // The tips that have exactly this name, ascending. Failing that: the numbered tip it stands for;
  // the tips of the one name that differs only in spaces and underscores; the same without the
  // quotes that tables and Newick put around a name.
  std::vector<TipIndex> find(std::string_view name) const;

 private:
  struct Slot {
    std::uint32_t hash;
    TipIndex tip;
  };

  // `name` is called only where the hashes agree.
  template <typename Name>
  std::size_t slotOf(std::uint32_t hash, Name name) const;
  std::vector<TipIndex> findAsWritten(std::string_view name) const;

  const Tree& tree_;
  const DistinctNames& names_;
  // Open addressing. A slot holds the first of the tips with loosely equal names, or -1.
  std::vector<Slot> slots_;
  std::vector<TipIndex> nextAlike_;
};

}  // namespace phylodpp
