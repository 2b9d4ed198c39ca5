#include "core/kernels/profile_patterns.hpp"

#include <span>
#include <unordered_map>

namespace phylodpp {
namespace {

// Splits the groups in `groups` wherever `by` differs, and returns the first member of each.
std::vector<std::int32_t> refine(std::vector<std::int32_t>& groups,
                                 std::span<const std::int32_t> by) {
  std::unordered_map<std::uint64_t, std::int32_t> numbers;
  std::vector<std::int32_t> firsts;
  for (std::int32_t profile = 0; profile < std::ssize(groups); ++profile) {
    const std::uint64_t pair =
        static_cast<std::uint64_t>(groups[profile]) * 0x9e3779b1U + by[profile];
    const auto [place, isNew] = numbers.try_emplace(pair, static_cast<std::int32_t>(firsts.size()));
    if (isNew) firsts.push_back(profile);
    groups[profile] = place->second;
  }
  return firsts;
}

}  // namespace

std::vector<CladePatterns> cladePatterns(const Tree& tree, const Profiles& profiles) {
  std::vector<CladePatterns> clades(tree.nodeCount());
  for (NodeId node = tree.nodeCount() - 1; node >= rootNode; --node) {
    CladePatterns& clade = clades[node];
    // Until the parent's turn, `within` has an entry for each profile.
    clade.within.resize(profiles.count);
    std::vector<std::int32_t> firsts;
    if (tree.isTip(node)) {
      const auto row = std::span(profiles.states)
                           .subspan(static_cast<std::size_t>(tree.firstTip(node)) * profiles.count,
                                    profiles.count);
      firsts = refine(clade.within, std::vector<std::int32_t>(row.begin(), row.end()));
      for (const std::int32_t profile : firsts) clade.states.push_back(row[profile]);
    }
    for (NodeId child = node + 1; child < tree.end(node); child = tree.end(child)) {
      firsts = refine(clade.within, clades[child].within);
    }
    for (NodeId child = node + 1; child < tree.end(node); child = tree.end(child)) {
      std::vector<std::int32_t> parts = firsts;
      for (std::int32_t& part : parts) part = clades[child].within[part];
      clades[child].within = std::move(parts);
    }
    clade.count = static_cast<std::int32_t>(firsts.size());
  }
  return clades;
}

}  // namespace phylodpp
