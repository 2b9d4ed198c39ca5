#pragma once

#include "core/formats/annotations.hpp"
#include "core/formats/scanner.hpp"
#include "core/formats/taxa.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

// Reads one tree, from its opening parenthesis to its semicolon or the end of the text.
AnnotatedTree readNewick(Scanner& scanner, Taxa& taxa);

Tree readNewick(Scanner& scanner);

}  // namespace phylodpp
