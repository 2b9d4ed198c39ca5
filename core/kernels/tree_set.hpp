#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// A bipartition of the taxa, as a sum of random words over the side without taxon 0. With 128
// bits, the chance that any two of a billion splits share a key is below 1e-20.
using SplitKey = std::pair<std::uint64_t, std::uint64_t>;

// An edge of the unrooted tree. Edges that make the same split, as the two at a root do, are one.
struct Split {
  SplitKey key;
  NodeId node = noNode;  // the first node whose edge makes it
  double length = 0;
  bool trivial = false;  // one side is a single taxon
};

// Trees on the same taxa, as from a bootstrap or a posterior. Taxa are numbered as in the first.
class TreeSet {
 public:
  struct Member {
    Tree tree;
    std::int32_t number;             // its place in the file, from 1
    std::vector<std::int32_t> taxa;  // by TipIndex
  };

  // Refuses a tree whose tips are not the first tree's.
  void add(Tree tree, std::int32_t number);

  const std::vector<Member>& members() const { return members_; }
  std::int32_t size() const { return static_cast<std::int32_t>(members_.size()); }
  std::int32_t taxonCount() const { return static_cast<std::int32_t>(taxonOf_.size()); }

  std::vector<std::string> notices;

 private:
  std::vector<Member> members_;
  std::map<std::string, std::int32_t, std::less<>> taxonOf_;
};

// Drops the first `burnin` trees of a file (a share of them if it is below 1), and of the rest
// keeps one in `every`.
TreeSet readTreeSet(const std::string& text, double burnin, std::int64_t every);

std::vector<Split> splitsOf(const TreeSet::Member& member);

}  // namespace phylodpp
