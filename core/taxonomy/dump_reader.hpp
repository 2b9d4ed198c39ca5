// NCBI's taxdump format, which GTDB's and ICTV's dumps share. It is read piece by piece, since the
// text of a whole dump is several times what is kept of it.
#pragma once

#include <array>

#include "core/taxonomy/taxonomy.hpp"

namespace phylodpp {

enum class DumpFile { nodes, names, merged };

inline constexpr std::array<std::string_view, 3> dumpFileNames{"nodes.dmp", "names.dmp",
                                                               "merged.dmp"};

// The files may come in any order, but one at a time.
class DumpReader {
 public:
  // A piece may end anywhere.
  void read(DumpFile file, std::string_view piece);
  void endFile(DumpFile file);
  Taxonomy finish();

 private:
  struct Node {
    TaxonId id;
    TaxonId parent;
    std::uint8_t rank;
  };

  void readLine(DumpFile file, std::string_view line);
  TaxonId idIn(DumpFile file, std::string_view field) const;
  std::uint8_t rankCalled(std::string_view name);
  void addName(TaxonId id, std::string_view name, NameKind kind);

  Taxonomy taxonomy_;
  std::deque<Node> nodes_;
  std::vector<std::pair<TaxonId, TaxonId>> merged_;
  std::string unfinishedLine_;
  std::int32_t line_ = 0;
};

}  // namespace phylodpp
