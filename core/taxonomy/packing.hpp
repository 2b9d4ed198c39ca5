// A taxonomy in a form that compresses well and loads without sorting or searching.
#pragma once

#include "core/taxonomy/taxonomy.hpp"

namespace phylodpp {

std::string packTaxonomy(const Taxonomy& taxonomy);
Taxonomy unpackTaxonomy(std::string_view packed);

}  // namespace phylodpp
