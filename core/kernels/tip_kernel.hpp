#pragma once

#include <memory>

#include "core/kernels/kernel.hpp"
#include "core/kernels/kernel_kind.hpp"
#include "core/kernels/spectrum.hpp"

namespace phylodpp {

// The most tips that `commute` and `diffusion` take, since a draw decomposes their whole matrix.
inline constexpr TipIndex laplacianTipLimit = spectrumLimit;

// Indexed by TipIndex. The tree must outlive the kernel.
//
// `unrooted` is a limit and has no matrix of its own. It is given as the `lengths` matrix centred
// on the tips, which has the same distances and does not depend on the root. The k-DPP of that
// matrix is not the `unrooted` k-DPP.
std::unique_ptr<Kernel> tipKernel(const Tree& tree, KernelKind kind);

}  // namespace phylodpp
