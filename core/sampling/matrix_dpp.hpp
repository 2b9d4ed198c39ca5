#pragma once

#include "core/sampling/candidates.hpp"
#include "core/sampling/sampler.hpp"
#include "core/sampling/spectral_sampler.hpp"

namespace phylodpp {

// The k-DPP of any kernel on tips, under the user's rules: the spectral one of the free tips, given
// the kept ones. k lies strictly between the numbers of kept and of eligible tips.
class MatrixDpp : public Sampler {
 public:
  MatrixDpp(const Kernel& kernel, const Candidates& candidates, TipIndex k);

  std::vector<TipIndex> draw(Random& random, const Progress& progress) override;
  std::vector<double> inclusionProbabilities() const;
  // `tips` holds all the kept ones and some free ones.
  double logSetProbability(std::span<const TipIndex> tips) const;

 private:
  const Candidates& candidates_;
  std::vector<TipIndex> free_;
  MatrixKernel conditional_;
  SpectralSampler spectral_;
};

}  // namespace phylodpp
