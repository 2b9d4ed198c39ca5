// The kernel of Vert's slides: K(x, y) adds up P(e) P(x | e) P(y | e) over the evolution patterns
// e, each a subtree that holds the root, with a state on every node.
#pragma once

#include <memory>
#include <optional>

#include "core/base/progress.hpp"
#include "core/kernels/kernel.hpp"
#include "core/kernels/profile_patterns.hpp"

namespace phylodpp {

struct ProfileModel {
  // The chance of each state at the root: two for genes, four for DNA.
  std::vector<double> rootChances;
  // The chance that an edge keeps its state. Otherwise the other states are equally likely.
  double stay = 0.9;
  // Replaces `stay`: along an edge, the state is redrawn from rootChances at this rate.
  std::optional<double> rate;
  // Counts only the subtrees in which a node keeps all of its children or none.
  bool wholeFamilies = false;
};

enum class ProfileForm {
  raw,
  // K(x, y) / sqrt(K(x, x) K(y, y))
  normalized,
  // The mean of the normalized kernels of all clades. It does not fade as the tree grows.
  clades,
};

// Null if the form is `raw` and its values are beyond the range of a double. The kernel keeps
// `progress`, since it compares the profiles only when it is asked to.
std::unique_ptr<Kernel> profileKernel(const Tree& tree, const Profiles& profiles,
                                      const ProfileModel& model, ProfileForm form,
                                      const Progress& progress = ignoreProgress);

// A row for each profile, whose dot products ignore the tree: they count the tips where both genes
// are present (two states), or where both sites have the same base (four).
Eigen::MatrixXd profileIndicators(const Profiles& profiles, int states);

}  // namespace phylodpp
