// The profile kernel's values, one distinct profile at a time.
#pragma once

#include "core/kernels/profile_kernel.hpp"

namespace phylodpp {

class ProfileRecursion {
 public:
  virtual ~ProfileRecursion() = default;

  // Those of the whole tree: the distinct profiles.
  virtual const CladePatterns& patterns() const = 0;
  // The log of K(x, x).
  virtual double logOfRawSelf(std::int32_t pattern) const = 0;
  // The kernel, scaled to 1 on its diagonal, between `pattern` and each pattern up to it, and if
  // wanted the later ones. To leave out the later ones, ask for the patterns in order.
  virtual Eigen::VectorXd compare(std::int32_t pattern, bool withLater) = 0;
};

std::unique_ptr<ProfileRecursion> profileRecursion(const Tree& tree, const Profiles& profiles,
                                                   const ProfileModel& model, ProfileForm form);

}  // namespace phylodpp
