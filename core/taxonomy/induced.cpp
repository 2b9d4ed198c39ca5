#include "core/taxonomy/induced.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/base/error.hpp"
#include "core/formats/annotation_writer.hpp"
#include "core/formats/newick_writer.hpp"

namespace phylodpp {
namespace {

constexpr std::array<std::string_view, 9> mainRanks{
    "domain", "realm", "kingdom", "phylum", "class", "order", "family", "genus", "species"};
constexpr std::size_t otherRank = mainRanks.size();

// The nodes are the taxa, then one root above all of the taxonomy's roots, then the tips.
class InducedWriter {
 public:
  InducedWriter(const Taxonomy& taxonomy, std::span<const TaxonomyTip> tips, bool withRanks)
      : taxonomy_(taxonomy), tips_(tips), root_(taxonomy.count()) {
    for (std::string_view rank : taxonomy.rankNames) {
      if (rank == "superkingdom") rank = "domain";  // NCBI's word for it until 2025
      mainRankOf_.push_back(withRanks ? std::ranges::find(mainRanks, rank) - mainRanks.begin()
                                      : otherRank);
    }
    // A counting sort by parent. Siblings are put in order of name when their clade is written.
    std::vector<bool> isLinked(root_ + 1);
    isLinked[root_] = true;
    ends_.resize(root_ + 2);
    for (const TaxonomyTip& tip : tips) {
      ++ends_[tip.taxon + 1];
      for (Taxon taxon = tip.taxon; !isLinked[taxon]; taxon = parentOf(taxon)) {
        isLinked[taxon] = true;
        ++ends_[parentOf(taxon) + 1];
      }
    }
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    edges_.resize(ends_.back());
    for (Taxon taxon = 0; taxon < root_; ++taxon) {
      if (isLinked[taxon]) edges_[ends_[parentOf(taxon)]++] = {taxon, taxonomy.name(taxon)};
    }
    for (std::int32_t tip = 0; tip < std::ssize(tips); ++tip) {
      edges_[ends_[tips[tip].taxon]++] = {root_ + 1 + tip, tips[tip].label};
    }
  }

  std::string write() && {
    Edge top{root_, {}};
    for (Edges below = under(root_); below.size() == 1 && below[0].child < root_;) {
      enter(top = below[0]);
      below = under(top.child);
    }
    text_ = "(";
    for (open_.push_back({top, under(top.child), {}}); !open_.empty();) {
      if (open_.back().waiting.empty()) {
        close();
        continue;
      }
      const Edge edge = open_.back().waiting.front();
      open_.back().waiting = open_.back().waiting.subspan(1);
      if (text_.back() != '(') text_ += ',';
      visit(edge);
    }
    text_ += ";\n";
    return std::move(text_);
  }

 private:
  struct Edge {
    std::int32_t child;
    std::string_view label;
  };
  using Edges = std::span<const Edge>;
  struct Clade {
    Edge edge;
    Edges waiting;
    // What `lineage_` had at this clade's rank before it.
    std::string_view hidden;
  };

  std::int32_t parentOf(Taxon taxon) const {
    return taxonomy_.parents[taxon] == noTaxon ? root_ : taxonomy_.parents[taxon];
  }

  Edges under(std::int32_t node) {
    const auto edges =
        std::span(edges_).first(ends_[node]).subspan(node == 0 ? 0 : ends_[node - 1]);
    std::ranges::sort(edges, {},
                      [](const Edge& edge) { return std::pair(edge.label, edge.child); });
    return edges;
  }

  std::string_view& inLineage(Taxon taxon) {
    return lineage_[taxon == root_ ? otherRank : mainRankOf_[taxonomy_.ranks[taxon]]];
  }

  std::string_view enter(const Edge& edge) {
    return std::exchange(inLineage(edge.child), edge.label);
  }

  void visit(const Edge& edge) {
    if (edge.child > root_) return writeTip(edge.child);
    const Edges below = under(edge.child);
    const std::string_view hidden = enter(edge);
    if (below.size() == 1 && below[0].child > root_ && tipAt(below[0].child).isTaxon) {
      writeTip(below[0].child);
      inLineage(edge.child) = hidden;
    } else {
      text_ += '(';
      open_.push_back({edge, below, hidden});
    }
  }

  void close() {
    const Clade& clade = open_.back();
    text_ += ')';
    appendNewickLabel(text_, clade.edge.label);
    inLineage(clade.edge.child) = clade.hidden;
    open_.pop_back();
  }

  const TaxonomyTip& tipAt(std::int32_t node) const { return tips_[node - root_ - 1]; }

  void writeTip(std::int32_t node) {
    appendNewickLabel(text_, tipAt(node).label);
    std::string comment(tipAt(node).comment);
    for (std::size_t rank = 0; rank < mainRanks.size(); ++rank) {
      addAnnotation(comment, mainRanks[rank], lineage_[rank]);
    }
    text_ += comment;
  }

  const Taxonomy& taxonomy_;
  std::span<const TaxonomyTip> tips_;
  std::int32_t root_;
  std::vector<std::size_t> mainRankOf_;
  // Those below a node end at its place in `ends_`.
  std::vector<Edge> edges_;
  std::vector<std::int32_t> ends_;
  std::vector<Clade> open_;
  std::array<std::string_view, otherRank + 1> lineage_;
  std::string text_;
};

}  // namespace

std::string inducedNewick(const Taxonomy& taxonomy, std::span<const TaxonomyTip> tips,
                          bool withRanks) {
  ensure(!tips.empty(), "An induced taxonomy has a tip.");
  return InducedWriter(taxonomy, tips, withRanks).write();
}

std::vector<TaxonomyTip> leavesOf(const Taxonomy& taxonomy, bool cutAtSpecies) {
  const auto isCut = [&](Taxon taxon) {
    return cutAtSpecies && taxonomy.atRank(taxonomy.parents[taxon], "species") != noTaxon;
  };
  std::vector<bool> isLeaf(taxonomy.count(), true);
  for (Taxon taxon = 0; taxon < taxonomy.count(); ++taxon) {
    const Taxon above = isCut(taxon) ? taxon : taxonomy.parents[taxon];
    if (above != noTaxon) isLeaf[above] = false;
  }
  std::vector<TaxonomyTip> leaves;
  leaves.reserve(std::count(isLeaf.begin(), isLeaf.end(), true));
  for (Taxon taxon = 0; taxon < taxonomy.count(); ++taxon) {
    if (isLeaf[taxon]) leaves.push_back({taxonomy.name(taxon), taxon, true, {}});
  }
  return leaves;
}

}  // namespace phylodpp
