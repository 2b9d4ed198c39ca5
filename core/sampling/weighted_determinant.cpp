#include "core/sampling/weighted_determinant.hpp"

#include "core/sampling/matrix_determinant.hpp"
#include "core/sampling/tree_determinant.hpp"

namespace phylodpp {

WeightedDeterminant::WeightedDeterminant(Network network)
    : network_(std::make_unique<Network>(std::move(network))),
      determinant_(std::make_unique<TreeDeterminant>(*network_)) {}

WeightedDeterminant::WeightedDeterminant(std::unique_ptr<Kernel> matrix,
                                         const Candidates& candidates, TipIndex k)
    : candidates_(&candidates),
      matrix_(std::move(matrix)),
      determinant_(std::make_unique<MatrixDeterminant>(*matrix_, k)) {}

WeightedDeterminant::WeightedDeterminant(WeightedDeterminant&&) noexcept = default;
WeightedDeterminant::~WeightedDeterminant() = default;

}  // namespace phylodpp
