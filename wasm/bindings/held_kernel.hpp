#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/kernels/kernel.hpp"

namespace phylodpp::bindings {

// A kernel as JS holds it, with the settings that the core chose.
struct HeldKernel {
  std::shared_ptr<const Kernel> kernel;
  std::string name;
  std::optional<double> sigma = std::nullopt;
};

}  // namespace phylodpp::bindings
