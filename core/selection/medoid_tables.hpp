#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "core/selection/piecewise.hpp"
#include "core/selection/tip_cost.hpp"

namespace phylodpp {

// The dynamic programme behind `medoids` (docs/mathematics.md). It minimises the tips' costs plus a
// price for each pick, over the tree cut into binary joins of parts. For each part it keeps:
//   - its least cost as a function of the distance to the nearest pick outside it;
//   - its offers to the rest of the tree: a pick at some distance inside, at some cost.
class MedoidTables {
 public:
  MedoidTables(const Tree& tree, const Candidates& candidates, const TipCost& cost);

  // The best set of any size. Nothing if the tables would not fit.
  std::optional<std::vector<TipIndex>> bestAtPrice(double price);
  std::optional<std::vector<TipIndex>> bestAtPrices(std::function<double(TipIndex)> priceOf);
  // That set's cost, prices included. It needs little memory; nothing if it would take too long.
  std::optional<double> leastAtPrice(double price);

  // The best set of k, given that it costs at most `slack` more than bestAtPrice(), prices
  // included. Tables are then kept by number of picks, but only for numbers within the slack.
  // Nothing if they would not fit.
  std::optional<std::vector<TipIndex>> bestOfSize(TipIndex k, double price, double slack);

 private:
  struct Offer {
    double distance;
    double cost;
    // The offer that this one passes on: its index, its side, and its number of picks.
    std::uint32_t source : 31;
    std::uint32_t side : 1;
    TipIndex sourcePicks;
  };
  // For one number of picks. Its data end where the next entry's begin.
  struct Entry {
    std::uint32_t firstPiece;
    std::uint32_t firstOffer;
  };
  struct Part {
    TipIndex tip = -1;  // -1 for a join
    std::array<std::int32_t, 2> sides{};
    std::array<double, 2> offsets{};  // from the join down to each side
    double nearest = 0;               // no pick can be nearer than this
    // Its entries are for fewest, fewest + 1, ... picks.
    std::int32_t firstEntry = 0;
    TipIndex fewest = 0;
    TipIndex entryCount = 0;
  };
  struct Draft {
    std::vector<Piece> served;
    std::vector<Offer> offers;
  };

  void cutIntoParts(const Tree& tree);
  bool fill(bool forTraceBack);
  void forgetSides(const Part& part);
  void draftTip(const Part& part);
  void draftJoin(const Part& part);
  void settleOffers(Draft& draft, double start);
  void dropBeyondSlack();
  void store(Part& part);
  void lower(std::vector<Piece>& function, Pieces other);
  std::span<Draft> startDrafts(TipIndex fewest, TipIndex most);

  Pieces served(const Part& part, TipIndex picks) const;
  std::span<const Offer> offers(const Part& part, TipIndex picks) const;
  std::optional<std::vector<TipIndex>> traceBack(TipIndex picks) const;

  const Candidates& candidates_;
  const TipCost& cost_;
  std::vector<Part> parts_;  // sides before their join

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
