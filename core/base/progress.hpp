#pragma once

#include <functional>

namespace phylodpp {

// Long work calls this now and then with the share done, from 0 to 1.
using Progress = std::function<void(double)>;

inline void ignoreProgress(double /*share*/) {}

}  // namespace phylodpp
