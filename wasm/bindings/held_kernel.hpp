#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/kernels/kernel.hpp"
#include "core/tree/tree.hpp"

namespace phylodpp::bindings {

// A kernel as JS holds it, with the settings that the core chose.
struct HeldKernel {
  std::shared_ptr<const Kernel> kernel;
  std::string name;
  std::optional<double> sigma = std::nullopt;
  // For a tree's own kernel: the tree, with the lengths that the kernel sees.
  std::optional<Tree> tree = std::nullopt;
};

}  // namespace phylodpp::bindings
