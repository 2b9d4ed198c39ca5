// The tree as `medoids` sees it: twigs, joined two at a time.
#pragma once

#include <array>
#include <vector>

#include "core/selection/tip_cost.hpp"

namespace phylodpp {

// What a part can do for the rest of the tree: a pick at some distance inside it, at some cost.
struct Offer {
  double distance;
  double cost;
  // The offer that this one passes on: its index, its side, and its number of picks.
  // Among a twig's own offers, `source` is the tip.
  std::uint32_t source : 31;
  std::uint32_t side : 1;
  TipIndex sourcePicks : 31;
  std::uint32_t otherHasPicks : 1 = 0;
};

// Leaves only those offers from `first` on that can win, nearest first and cheapest last.
void dropLosingOffers(std::vector<Offer>& offers, std::size_t first, const TipCost& cost);

// One tip, or a clade so light that a second pick in it cannot pay.
struct Twig {
  double weight;
  double depthCost;  // of bringing all its tips to its top
  std::uint32_t firstOffer;
  std::uint32_t offerCount : 31;
  std::uint32_t isKept : 1;
};

struct Part {
  std::int32_t twig = -1;  // -1 for a join
  std::array<std::int32_t, 2> sides{};
  // Its place in MedoidTables, whose entries are for fewest, fewest + 1, ... picks.
  std::int32_t firstEntry = 0;
  TipIndex fewest = 0;
  TipIndex entryCount = 0;
  std::array<double, 2> offsets{};  // from the join down to each side
  double nearest = 0;               // no pick can be nearer than this

  bool isTwig() const { return twig >= 0; }
};

struct MedoidParts {
  std::vector<Part> parts;  // sides before their join
  std::vector<Twig> twigs;
  std::vector<Offer> offers;  // the twigs', without the price
  double stem = 0;            // from the root down to the last part

  std::span<const Offer> offersOf(const Twig& twig) const {
    return std::span(offers).subspan(twig.firstOffer, twig.offerCount);
  }
};

// Whether a fork has over 100,000 children, or a tip lies over 100,000 branches deep.
bool isExtreme(const Tree& tree);

// A second pick in a twig saves less than `saving`. At 0 each twig is one tip, as it must be unless
// the cost is linear.
MedoidParts cutIntoParts(const Tree& tree, const Candidates& candidates, const TipCost& cost,
                         double saving);

}  // namespace phylodpp
