#include "core/kernels/kernel_kind.hpp"

#include "core/base/names.hpp"

namespace phylodpp {
namespace {

constexpr std::array<std::string_view, 6> names{"ancestors", "normalized", "lengths",
                                                "unrooted",  "commute",    "diffusion"};

}  // namespace

KernelKind kernelNamed(std::string_view name, const Tree& tree) {
  if (name != "auto") return enumNamed<KernelKind>(names, name, "kernel");
  return tree.hasUsableLengths() ? KernelKind::unrooted : KernelKind::ancestors;
}

std::string_view nameOf(KernelKind kind) { return names[static_cast<std::size_t>(kind)]; }

}  // namespace phylodpp
