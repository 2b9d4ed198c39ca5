#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "core/selection/medoid_parts.hpp"
#include "core/selection/piecewise.hpp"

namespace phylodpp {

struct CostedSet {
  std::vector<TipIndex> tips;
  double cost = 0;  // without prices
};

// The dynamic programme behind `medoids` (docs/optimisers.md). It minimises the tips' costs plus a
// price for each pick, and keeps for each part of the tree its offers, and its least cost as a
// function of the distance to the nearest pick outside it.
//
// Where PD is charged for, a branch earns its length only with a pick below it and, without a root,
// one elsewhere too. So even tables that do not count picks tell none, some and all apart.
class MedoidTables {
 public:
  MedoidTables(const Tree& tree, const Candidates& candidates, const TipCost& cost);

  // The best set of any size. Nothing if the tables would not fit.
  std::optional<CostedSet> bestAtPrice(double price);
  std::optional<CostedSet> bestAtPrices(std::function<double(TipIndex)> priceOf);
  // That set's cost, prices included. It needs little memory; nothing if it would take too long.
  std::optional<double> leastAtPrice(double price);

  // The best set of k, given that it costs at most `slack` more than bestAtPrice(), prices
  // included. Tables are then kept by number of picks, but only for numbers within the slack.
  // Nothing if they would not fit.
  std::optional<CostedSet> bestOfSize(TipIndex k, double price, double slack);

 private:
  // For one number of picks. Its data end where the next entry's begin.
  struct Entry {
    std::uint32_t firstPiece;
    std::uint32_t firstOffer;
  };
  struct Draft {
    Function served;
    std::vector<Offer> offers;
  };

  // No set that is wanted has a pick that saves less than `leastSaving`.
  void prepare(std::function<double(TipIndex)> priceOf, double leastSaving, TipIndex size);
  bool fill(bool forTraceBack);
  void forgetSides(const Part& part);
  bool counts() const { return size_ > 0; }
  bool charges() const { return cost_.charge().rate > 0; }
  // Whether the tables know that a part with so many picks leaves none outside it.
  bool holdsAll(TipIndex picks) const {
    return charges() && cost_.charge().kind == PdKind::unrooted && picks == mostPicks_;
  }
  // The entry of a join whose sides have these, or -1 if they cannot go together.
  TipIndex joined(TipIndex left, TipIndex right) const;
  // What the branches from a join down to its sides take off the cost.
  double earned(const Part& part, std::array<TipIndex, 2> picks) const;
  // The part of a set's cost that the tables leave out, since it is the same for all.
  double fixedCost() const;

  void draftTwig(const Part& part);
  void draftJoin(const Part& part);
  void settleOffers(Draft& draft, double start);
  void dropBeyondSlack();
  void store(Part& part);
  void lower(Function& function, Pieces other);
  std::span<Draft> startDrafts(TipIndex fewest, TipIndex most);

  Pieces served(const Part& part, TipIndex picks) const;
  std::span<const Offer> offers(const Part& part, TipIndex picks) const;
  std::optional<CostedSet> traceBack() const;

  const Tree& tree_;
  const Candidates& candidates_;
  const TipCost& cost_;
  MedoidParts cut_;
  double twigSaving_ = 0;  // what `cut_` was made with

  std::function<double(TipIndex)> priceOf_;
  double slack_ = 0;
  TipIndex size_ = 0;       // 0 where picks are not counted
  TipIndex mostPicks_ = 0;  // the last entry
  std::vector<Entry> entries_;
  Function pieces_;
  std::vector<Offer> offers_;
  double work_ = 0;

  // The part in hand, from fewestDrafted_ picks up. The storage is reused.
  std::vector<Draft> draftStore_;
  std::span<Draft> drafts_;
  TipIndex fewestDrafted_ = 0;
  std::array<Function, 4> scratch_;
};

}  // namespace phylodpp
