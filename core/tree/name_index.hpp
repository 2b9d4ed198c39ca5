#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/tree/distinct_names.hpp"
#include "core/tree/name_part.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

struct NameMatches {
  // The tips of name i run from starts[i] to starts[i + 1] in `tips`.
  std::vector<std::int32_t> starts;
  std::vector<TipIndex> tips;
  // Says so where names were matched by a part.
  std::vector<std::string> notices;

  std::span<const TipIndex> of(std::size_t name) const {
    return std::span(tips).subspan(starts[name], starts[name + 1] - starts[name]);
  }
};

// Finds tips by name, or by one part of their names. The tree and its names must outlive the index.
class NameIndex {
 public:
  NameIndex(const Tree& tree, const DistinctNames& names, NamePart part = {});

  const Tree& tree() const { return *tree_; }
  const DistinctNames& names() const { return *names_; }
  const NamePart& part() const { return part_; }

  // The tips that have exactly this name, ascending. Failing that: the numbered tip it stands for;
  // the tips of the one name that differs only in spaces and underscores, or in the encoding of
  // accents; the same without the quotes that tables and Newick put around a name.
  std::vector<TipIndex> find(std::string_view name) const;
  NameMatches findEach(std::span<const std::string_view> names) const;

  // An index for each part that tells the tips apart, such as an accession. Built on first use.
  const std::vector<NameIndex>& byParts() const;

 private:
  struct Slot {
    std::uint32_t hash;
    TipIndex tip;
  };

  std::string_view keyOf(TipIndex tip) const { return part_.of(tree_->tipName(tip)); }
  // `key` is called only where the hashes agree.
  template <typename Key>
  std::size_t slotOf(std::uint32_t hash, Key key) const;
  void addMatches(std::span<const std::string_view> names, NameMatches& matches) const;
  std::vector<TipIndex> findAsWritten(std::string_view name) const;
  std::vector<TipIndex> findUnquoted(std::string_view name) const;

  const Tree* tree_;
  const DistinctNames* names_;
  NamePart part_;
  // Open addressing. A slot holds the first of the tips with loosely equal names, or -1.
  std::vector<Slot> slots_;
  std::vector<TipIndex> nextAlike_;
  mutable std::vector<NameIndex> byParts_;
  mutable bool hasParts_ = false;
};

// Up to 100 numbers from 0 to `count`, evenly spaced.
std::vector<std::int32_t> evenProbe(std::size_t count);

}  // namespace phylodpp
