#pragma once

#include "core/formats/annotations.hpp"
#include "core/formats/scanner.hpp"
#include "core/formats/taxa.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

struct AnnotatedTree {
  Tree tree;
  TipAnnotations annotations;
};

// Reads one tree, from its opening parenthesis to its semicolon or the end of the text.
AnnotatedTree readNewick(Scanner& scanner, const Taxa& taxa);

inline Tree readNewick(Scanner& scanner) { return readNewick(scanner, {}).tree; }

}  // namespace phylodpp
