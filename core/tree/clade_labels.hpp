#pragma once

#include <string_view>

#include "core/tree/tree.hpp"

namespace phylodpp {

// The clade or tip with this label: exactly, else with space and underscore as equals, else as one
// part of a label such as GTDB's "100:f__Velaceae; g__Vela", with or without its rank. Of nested
// namesakes, the outermost. "label#7" is the namesake that is node 7. Throws where there is none,
// or a choice. Labels as written come before names from annotations.
NodeId findClade(const Tree& tree, std::string_view label);

}  // namespace phylodpp
