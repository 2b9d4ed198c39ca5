// The knapsack on a tree behind max-pd with a budget (docs/optimisers.md). Money is in the purse's
// units. At some price for money, a set's surplus is its PD less the worth of what it costs.
#pragma once

#include <array>

#include "core/selection/max_pd.hpp"
#include "core/selection/purse.hpp"

namespace phylodpp {

class BudgetTables {
 public:
  // Kept tips are paid for first, and `money` is what is left. Some tip is kept or affordable.
  BudgetTables(const Tree& tree, PdKind kind, const Candidates& candidates, const Purse& purse,
               double money);

  struct Deal {
    double money = 0;
    double pd = 0;
  };
  // Sets the price, and gives the set of greatest surplus, whatever it costs.
  Deal bestAtPrice(double price);

  struct Search {
    std::vector<TipIndex> tips;  // the best affordable set that it met, or none
    bool isComplete = true;
    double work = 0;
  };
  // Goes through the sets with at least this surplus. It is not complete if it had to thin a
  // clade's list to `longestList`, or to stop at `mostWork`.
  Search search(double leastSurplus, std::size_t longestList, double mostWork);

 private:
  static constexpr std::int32_t none = -1;

  // One tip, or two parts joined. A polytomy becomes several joins.
  struct Part {
    std::array<std::int32_t, 2> sides{none, none};
    TipIndex tip = none;
    TipIndex kept = 0;
    double length = 0;   // up to its join, or to the root
    Deal best;           // of its sets that are not empty, with that length
    double outside = 0;  // the most surplus that the rest can add to those
  };
  // Some tips of one part: one earlier set, or two. The sets below the parts' count are single
  // tips.
  struct Choice : Deal {
    std::array<std::int32_t, 2> sets;
  };
  using List = std::vector<Choice>;  // rising in money and in PD

  double surplus(const Deal& deal) const { return deal.pd - price_ * deal.money; }
  bool canHoldAll(const Part& part) const { return part.kept == parts_.back().kept; }
  void measureOutsides();
  List joined(const Part& part, const List& left, const List& right, double leastSurplus);
  void thin(List& list);
  void offerPairs(const List& left, const List& right);
  std::vector<TipIndex> tipsOf(const Choice& choice) const;

  PdKind kind_;
  double money_;
  double price_ = 0;
  std::vector<Part> parts_;  // sides before their join

  Search search_;
  std::size_t longestList_ = 0;
  double mostWork_ = 0;
  Choice best_{};
  std::vector<std::array<std::int32_t, 2>> unions_;  // the sets from the parts' count on
};

}  // namespace phylodpp
