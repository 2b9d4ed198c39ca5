#pragma once

#include <string>

#include "core/tree/tree.hpp"

namespace phylodpp {

// Ends in ";\n". Reading it back gives the same tree, labels and lengths.
std::string writeNewick(const Tree& tree);

}  // namespace phylodpp
