#pragma once

#include <memory>

#include "core/sampling/network.hpp"
#include "core/sampling/set_determinant.hpp"

namespace phylodpp {

class Kernel;

// A set's chance under a k-DPP, up to a constant: its determinant times its members' qualities.
class WeightedDeterminant {
 public:
  explicit WeightedDeterminant(Network network);
  // For sets of at most k tips.
  WeightedDeterminant(std::unique_ptr<Kernel> matrix, const Candidates& candidates, TipIndex k);
  WeightedDeterminant(WeightedDeterminant&&) noexcept;
  ~WeightedDeterminant();

  // Null for a matrix.
  const Network* network() const { return network_.get(); }
  SetDeterminant& determinant() { return *determinant_; }
  // Of a free tip. A matrix has its normalisation in its entries already.
  double quality(TipIndex tip) const {
    return network_ ? network_->quality(tip) : candidates_->weight(tip);
  }
  // As SetDeterminant's, with the qualities.
  double trySwap(TipIndex out, TipIndex in) {
    return determinant_->trySwap(out, in) * (quality(in) / quality(out));
  }

 private:
  const Candidates* candidates_ = nullptr;
  std::unique_ptr<Kernel> matrix_;
  std::unique_ptr<Network> network_;
  std::unique_ptr<SetDeterminant> determinant_;
};

}  // namespace phylodpp
