#pragma once

#include "core/formats/scanner.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp {

// Reads one tree, from its opening parenthesis to its semicolon or the end of the text.
Tree readNewick(Scanner& scanner);

}  // namespace phylodpp
