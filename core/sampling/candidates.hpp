#pragma once

#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// Within this range the sweeps cannot overflow: see network.hpp.
inline constexpr double lightestWeight = 1e-15;
inline constexpr double heaviestWeight = 1e15;

// What the user asked of single tips. The weights are by tip, or empty.
struct TipRules {
  std::vector<TipIndex> keep;
  std::vector<TipIndex> exclude;
  std::vector<double> weights;
  bool ignoreExcluded = false;
  // Tips that filters leave out of the picks and the scores alike, unless they are kept.
  std::vector<TipIndex> filtered = {};
};

// In a determinant a weight multiplies a tip's chance, so 0 bars it. In a sum of distances it says
// how much the tip counts, and any tip may still be picked.
enum class WeightMeans { chance, importance };

// The rules, checked against the tree and each other. Without rules nothing is stored by tip.
class Candidates {
 public:
  explicit Candidates(const Tree& tree, const TipRules& rules = {},
                      WeightMeans meaning = WeightMeans::chance);

  TipIndex tipCount() const { return tipCount_; }
  // Ascending.
  const std::vector<TipIndex>& kept() const { return kept_; }
  // Kept tips and free ones.
  TipIndex eligibleCount() const { return eligibleCount_; }
  std::vector<TipIndex> freeTips() const;
  std::vector<TipIndex> eligibleTips() const;

  bool isFree(TipIndex tip) const { return role(tip) == Role::free; }
  bool isKept(TipIndex tip) const { return role(tip) == Role::kept; }
  bool isEligible(TipIndex tip) const { return isFree(tip) || isKept(tip); }
  // Whether the scores see the tip.
  bool isCounted(TipIndex tip) const { return role(tip) != Role::ignored; }

  bool hasRules() const { return !roles_.empty(); }
  bool hasWeights() const { return !weights_.empty(); }
  double weight(TipIndex tip) const { return weights_.empty() ? 1 : weights_[tip]; }

 private:
  enum class Role : std::uint8_t { free, kept, barred, ignored };
  Role role(TipIndex tip) const { return roles_.empty() ? Role::free : roles_[tip]; }

  TipIndex tipCount_;
  TipIndex eligibleCount_;
  std::vector<TipIndex> kept_;
  std::vector<Role> roles_;
  std::vector<double> weights_;
};

}  // namespace phylodpp
