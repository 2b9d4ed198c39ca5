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

// The dynamic programme behind `medoids` (docs/mathematics.md). It minimises the tips' costs plus a
// price for each pick, and keeps for each part of the tree its offers, and its least cost as a
// function of the distance to the nearest pick outside it.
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
    std::vector<Piece> served;
    std::vector<Offer> offers;
  };

  // No set that is wanted has a pick that saves less than `leastSaving`.
  void prepare(std::function<double(TipIndex)> priceOf, double leastSaving, TipIndex mostPicks);
  bool fill(bool forTraceBack);
  void forgetSides(const Part& part);
  void draftTwig(const Part& part);
  void draftJoin(const Part& part);
  void settleOffers(Draft& draft, double start);
  void dropBeyondSlack();
  void store(Part& part);
  void lower(std::vector<Piece>& function, Pieces other);
  std::span<Draft> startDrafts(TipIndex fewest, TipIndex most);

  Pieces served(const Part& part, TipIndex picks) const;
  std::span<const Offer> offers(const Part& part, TipIndex picks) const;
  std::optional<CostedSet> traceBack(TipIndex picks) const;

  const Tree& tree_;
  const Candidates& candidates_;
  const TipCost& cost_;
  MedoidParts cut_;
  double twigSaving_ = 0;  // what `cut_` was made with

  std::function<double(TipIndex)> priceOf_;
  double slack_ = 0;
  TipIndex mostPicks_ = 0;  // 0 where picks are not counted
  std::vector<Entry> entries_;
  std::vector<Piece> pieces_;
  std::vector<Offer> offers_;
  double work_ = 0;

  // The part in hand, from fewestDrafted_ picks up. The storage is reused.
  std::vector<Draft> draftStore_;
  std::span<Draft> drafts_;
  TipIndex fewestDrafted_ = 0;
  std::array<std::vector<Piece>, 4> scratch_;
};

}  // namespace phylodpp
