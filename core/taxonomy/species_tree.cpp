#include "core/taxonomy/species_tree.hpp"

#include "core/formats/annotation_writer.hpp"
#include "core/taxonomy/induced.hpp"

namespace phylodpp {

std::string speciesNewick(const Taxonomy& taxonomy, std::span<const Placement> placements,
                          std::span<const std::string> labels,
                          std::span<const std::string> comments) {
  std::vector<TaxonomyTip> tips;
  std::vector<std::string> annotated(comments.begin(), comments.end());
  for (std::size_t at = 0; at < placements.size(); ++at) {
    const auto& [how, taxon, choices] = placements[at];
    if (taxon == noTaxon) continue;
    addAnnotation(annotated[at], "placed_by", placedNames[static_cast<std::size_t>(how)]);
    tips.push_back(
        {labels[at], taxon, how != Placed::species && how != Placed::genus, annotated[at]});
  }
  return tips.empty() ? std::string() : inducedNewick(taxonomy, tips);
}

}  // namespace phylodpp
