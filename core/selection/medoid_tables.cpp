#include "core/selection/medoid_tables.hpp"

#include <algorithm>
#include <limits>

namespace phylodpp {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
// Pieces and offers take 24 bytes each. Ordinary trees need about four for each part.
constexpr double spareItems = 12e6;
constexpr double itemsPerPart = 6;
// In pieces and offers handled: some seconds' worth.
constexpr double mostWork = 2e8;
constexpr double workPerPart = 50;
// Twigs are cut below the price, so that one cut serves most of a search.
constexpr double twigShare = 0.4;
constexpr double twigShareNearLikelyPrice = 0.75;

// The entries of tables that do not count picks.
constexpr TipIndex somePicks = 1;
constexpr TipIndex allPicks = 2;

auto forAll(double price) {
  return [price](TipIndex /*tip*/) { return price; };
}

}  // namespace

MedoidTables::MedoidTables(const Tree& tree, const Candidates& candidates, const TipCost& cost)
    : tree_(tree), candidates_(candidates), cost_(cost) {}

void MedoidTables::prepare(std::function<double(TipIndex)> priceOf, double leastSaving,
                           TipIndex size) {
  priceOf_ = std::move(priceOf);
  size_ = size;
  mostPicks_ = size;
  slack_ = 0;
  if (charges() && !counts()) {
    mostPicks_ = cost_.charge().kind == PdKind::unrooted ? allPicks : somePicks;
  }
  const double allowed = cost_.isLinear() ? std::max(0.0, leastSaving) : 0;
  const double share = cost_.charge().likelyPrice > 0 ? twigShareNearLikelyPrice : twigShare;
  const bool suits = twigSaving_ <= allowed && twigSaving_ >= share * share * allowed;
  if (suits && !cut_.parts.empty()) return;
  twigSaving_ = share * allowed;
  cut_ = {};  // so that two cuts are never held at once
  cut_ = cutIntoParts(tree_, candidates_, cost_, twigSaving_);
}

TipIndex MedoidTables::joined(TipIndex left, TipIndex right) const {
  if (!counts() && left == somePicks && right == somePicks) return somePicks;
  return left + right <= mostPicks_ ? left + right : -1;
}

double MedoidTables::earned(const Part& part, std::array<TipIndex, 2> picks) const {
  if (!charges()) return 0;
  double length = 0;
  for (const int side : {0, 1}) {
    if (picks[side] > 0 && !holdsAll(picks[side])) length += part.offsets[side];
  }
  return cost_.charge().rate * length;
}

double MedoidTables::fixedCost() const {
  const PdCharge& charge = cost_.charge();
  return charge.rate * (charge.most - (charge.kind == PdKind::rooted ? cut_.stem : 0));
}

Pieces MedoidTables::served(const Part& part, TipIndex picks) const {
  if (picks < part.fewest || picks >= part.fewest + part.entryCount) return {};
  const Entry* entry = &entries_[part.firstEntry + picks - part.fewest];
  return {pieces_.data() + entry[0].firstPiece, pieces_.data() + entry[1].firstPiece};
}

std::span<const Offer> MedoidTables::offers(const Part& part, TipIndex picks) const {
  if (picks < part.fewest || picks >= part.fewest + part.entryCount) return {};
  const Entry* entry = &entries_[part.firstEntry + picks - part.fewest];
  return {offers_.data() + entry[0].firstOffer, offers_.data() + entry[1].firstOffer};
}

void MedoidTables::lower(Function& function, Pieces other) {
  lowerEnvelope(function, other, scratch_[3]);
  function.swap(scratch_[3]);
}

std::span<MedoidTables::Draft> MedoidTables::startDrafts(TipIndex fewest, TipIndex most) {
  const std::size_t count = std::max(0, std::min(most, mostPicks_) - fewest + 1);
  if (draftStore_.size() < count) draftStore_.resize(count);
  fewestDrafted_ = fewest;
  drafts_ = std::span(draftStore_).first(count);
  for (Draft& draft : drafts_) {
    draft.served.clear();
    draft.offers.clear();
  }
  return drafts_;
}

void MedoidTables::draftTwig(const Part& part) {
  const Twig& twig = cut_.twigs[part.twig];
  const std::span<Draft> drafts = startDrafts(0, counts() ? 1 : allPicks);
  if (!twig.isKept) {
    const Piece within{0, twig.depthCost, 0};
    const Piece beyond =
        cost_.binary()
            ? Piece{cost_.reach(), twig.weight, 0}
            : Piece{cost_.radius(), twig.depthCost - twig.weight * cost_.radius(), twig.weight};
    shift(std::array{within, beyond}, 0, part.nearest, drafts.front().served);
  }
  for (TipIndex picks = std::min(1, mostPicks_); picks < std::ssize(drafts); ++picks) {
    // A twig's offers have earned their way up to its top, which an only pick does not.
    const double rate = holdsAll(picks) ? cost_.charge().rate : 0;
    for (const Offer& offer : cut_.offersOf(twig)) {
      drafts[picks].offers.push_back(
          {offer.distance, offer.cost + priceOf_(offer.source) + rate * offer.distance,
           static_cast<std::uint32_t>(&offer - cut_.offers.data()), 0, 0});
    }
  }
}

void MedoidTables::draftJoin(const Part& part) {
  const std::array<const Part*, 2> sides{&cut_.parts[part.sides[0]], &cut_.parts[part.sides[1]]};
  const TipIndex sum = sides[0]->fewest + sides[1]->fewest;
  const TipIndex fewest = counts() ? sum : std::min(sum, somePicks);
  const std::span<Draft> drafts =
      startDrafts(fewest, sum + sides[0]->entryCount + sides[1]->entryCount - 2);
  const double across = part.offsets[0] + part.offsets[1];
  for (TipIndex left = 0; left < sides[0]->entryCount; ++left) {
    shift(served(*sides[0], sides[0]->fewest + left), part.offsets[0], part.nearest, scratch_[0]);
    for (TipIndex right = 0; right < sides[1]->entryCount; ++right) {
      const std::array picks{sides[0]->fewest + left, sides[1]->fewest + right};
      const TipIndex together = joined(picks[0], picks[1]);
      if (together < 0) break;
      Draft& draft = drafts[together - fewest];
      const double discount = earned(part, picks);
      if (!holdsAll(together)) {
        shift(served(*sides[1], picks[1]), part.offsets[1], part.nearest, scratch_[1]);
        add(scratch_[0], scratch_[1], -discount, scratch_[2]);
        draft.served.empty() ? draft.served.swap(scratch_[2]) : lower(draft.served, scratch_[2]);
      }
      const auto before = std::ssize(draft.offers);
      for (const std::uint32_t side : {0U, 1U}) {
        const Pieces other = served(*sides[1 - side], picks[1 - side]);
        if (other.empty()) continue;
        for (const Offer& offer : offers(*sides[side], picks[side])) {
          draft.offers.push_back({offer.distance + part.offsets[side],
                                  offer.cost + valueAt(other, offer.distance + across) - discount,
                                  static_cast<std::uint32_t>(&offer - offers_.data()), side,
                                  picks[side], picks[1 - side] > 0});
        }
      }
      // Some picks on either side may also be all that there are.
      if (together < picks[0] + picks[1] && holdsAll(allPicks)) {
        std::vector<Offer>& all = drafts.back().offers;
        all.insert(all.end(), draft.offers.begin() + before, draft.offers.end());
      }
      work_ +=
          static_cast<double>(4 + std::ssize(draft.served) + std::ssize(draft.offers) - before);
      if (before > 256) settleOffers(draft, part.nearest);
    }
  }
}

void MedoidTables::settleOffers(Draft& draft, double start) {
  if (draft.offers.empty()) return;
  dropLosingOffers(draft.offers, 0, cost_);
  lower(draft.served, std::array{Piece{start, draft.offers.back().cost, 0}});
}

// Anything that another number of picks beats by more than the slack is in no good enough set.
// With a charge, a part that gives up its last pick or takes all of them changes what the rest of
// the tree earns, so those entries beat no other.
void MedoidTables::dropBeyondSlack() {
  Function& floor = scratch_[0];
  floor.clear();
  Function& cheapest = scratch_[1];  // by distance, of the offers at least as near
  cheapest.clear();
  const bool hasAll = holdsAll(fewestDrafted_ + static_cast<TipIndex>(drafts_.size()) - 1);
  const std::span<Draft> rivals = drafts_.first(drafts_.size() - (hasAll ? 1 : 0));
  for (const Draft& draft : rivals.subspan(charges() && fewestDrafted_ == 0 ? 1 : 0)) {
    lower(floor, draft.served);
    if (!counts()) continue;
    for (const Offer& offer : draft.offers) cheapest.push_back({offer.distance, offer.cost, 0});
  }
  std::ranges::sort(cheapest, {}, &Piece::from);
  for (std::size_t step = 1; step < cheapest.size(); ++step) {
    cheapest[step].intercept = std::min(cheapest[step].intercept, cheapest[step - 1].intercept);
  }
  if (hasAll) drafts_.back().served.clear();
  for (Draft& draft : rivals) {
    if (!floor.empty() && !comesWithin(draft.served, floor, slack_)) draft.served.clear();
    std::erase_if(draft.offers, [&](const Offer& offer) {
      return offer.cost > valueAt(cheapest, offer.distance) + slack_;
    });
  }
  const auto isEmpty = [](const Draft& draft) {
    return draft.served.empty() && draft.offers.empty();
  };
  while (!drafts_.empty() && isEmpty(drafts_.back())) drafts_ = drafts_.first(drafts_.size() - 1);
  for (; !drafts_.empty() && isEmpty(drafts_.front()); ++fewestDrafted_)
    drafts_ = drafts_.subspan(1);
}

void MedoidTables::store(Part& part) {
  part.firstEntry = static_cast<std::int32_t>(entries_.size() - 1);
  part.fewest = fewestDrafted_;
  part.entryCount = static_cast<TipIndex>(drafts_.size());
  for (const Draft& draft : drafts_) {
    pieces_.insert(pieces_.end(), draft.served.begin(), draft.served.end());
    offers_.insert(offers_.end(), draft.offers.begin(), draft.offers.end());
    entries_.push_back(
        {static_cast<std::uint32_t>(pieces_.size()), static_cast<std::uint32_t>(offers_.size())});
  }
}

// The sides of a join are the last two parts that no join has yet taken.
void MedoidTables::forgetSides(const Part& part) {
  entries_.resize(cut_.parts[part.sides[1]].firstEntry + 1);
  pieces_.resize(entries_.back().firstPiece);
  offers_.resize(entries_.back().firstOffer);
}

// The allowances grow as the parts go by, so that a hopeless fill ends early.
bool MedoidTables::fill(bool forTraceBack) {
  entries_.assign(1, {0, 0});
  pieces_.clear();
  offers_.clear();
  work_ = 0;
  const auto count = static_cast<double>(cut_.parts.size());
  double done = 0;
  for (Part& part : cut_.parts) {
    part.isTwig() ? draftTwig(part) : draftJoin(part);
    for (Draft& draft : drafts_) settleOffers(draft, part.nearest);
    if (drafts_.size() > 1) dropBeyondSlack();
    if (!forTraceBack && !part.isTwig()) forgetSides(part);
    store(part);
    const double share = std::min(1.0, 0.15 + ++done / count);
    const auto items = static_cast<double>(pieces_.size() + offers_.size());
    if (items > share * spareItems + itemsPerPart * done) return false;
    if (work_ > share * mostWork + workPerPart * done) return false;
  }
  return true;
}

std::optional<CostedSet> MedoidTables::traceBack() const {
  // A part either makes an offer, or is served from outside at some distance.
  struct Task {
    const Part* part;
    TipIndex picks;
    const Offer* offer;
    double distance;
  };
  const std::span<const Offer> atRoot = offers(cut_.parts.back(), mostPicks_);
  if (atRoot.empty()) return std::nullopt;
  CostedSet found{{}, fixedCost()};
  for (std::vector<Task> todo{{&cut_.parts.back(), mostPicks_, &atRoot.back(), 0}};
       !todo.empty();) {
    Task task = todo.back();
    todo.pop_back();
    const Part& part = *task.part;
    const auto side = [&](std::uint32_t which) { return &cut_.parts[part.sides[which]]; };

    std::array<TipIndex, 2> split{};
    double fromOutside = infinity;
    if (task.offer == nullptr) {
      if (part.isTwig() && task.picks == 0) {
        const Twig& twig = cut_.twigs[part.twig];
        if (!twig.isKept)
          fromOutside = twig.depthCost + cost_.forWeight(twig.weight, task.distance);
      }
      for (TipIndex entry = 0; !part.isTwig() && entry < side(0)->entryCount; ++entry) {
        for (TipIndex other = 0; other < side(1)->entryCount; ++other) {
          const std::array picks{side(0)->fewest + entry, side(1)->fewest + other};
          if (joined(picks[0], picks[1]) != task.picks) continue;
          const double cost = valueAt(served(*side(0), picks[0]), task.distance + part.offsets[0]) +
                              valueAt(served(*side(1), picks[1]), task.distance + part.offsets[1]) -
                              earned(part, picks);
          if (cost < fromOutside) std::tie(fromOutside, split) = std::pair(cost, picks);
        }
      }
      const std::span<const Offer> own = offers(part, task.picks);
      if (!own.empty() && own.back().cost < fromOutside) task.offer = &own.back();
    }

    if (part.isTwig()) {
      const Offer* taken = task.offer != nullptr ? &cut_.offers[task.offer->source] : nullptr;
      if (taken != nullptr) found.tips.push_back(taken->source);
      found.cost += taken != nullptr ? taken->cost : fromOutside;
      if (taken != nullptr && holdsAll(task.picks))
        found.cost += cost_.charge().rate * taken->distance;
      continue;
    }
    if (task.offer != nullptr) {
      const Offer& source = offers_[task.offer->source];
      const std::uint32_t near = task.offer->side;
      split[near] = task.offer->sourcePicks;
      split[1 - near] = counts() ? task.picks - split[near] : task.offer->otherHasPicks;
      todo.push_back({side(near), split[near], &source, 0});
      todo.push_back({side(1 - near), split[1 - near], nullptr,
                      source.distance + (part.offsets[0] + part.offsets[1])});
    } else {
      todo.push_back({side(0), split[0], nullptr, task.distance + part.offsets[0]});
      todo.push_back({side(1), split[1], nullptr, task.distance + part.offsets[1]});
    }
    found.cost -= earned(part, split);
    // The later part goes first, so that the tables are read in one backward pass.
    if (todo.end()[-2].part > todo.back().part) std::swap(todo.end()[-2], todo.back());
  }
  std::ranges::sort(found.tips);
  return found;
}

std::optional<CostedSet> MedoidTables::bestAtPrice(double price) {
  prepare(forAll(price), price, 0);
  return fill(true) ? traceBack() : std::nullopt;
}

std::optional<CostedSet> MedoidTables::bestAtPrices(std::function<double(TipIndex)> priceOf) {
  prepare(std::move(priceOf), 0, 0);
  return fill(true) ? traceBack() : std::nullopt;
}

std::optional<double> MedoidTables::leastAtPrice(double price) {
  prepare(forAll(price), price, 0);
  if (!fill(false)) return std::nullopt;
  return offers(cut_.parts.back(), mostPicks_).back().cost + fixedCost();
}

std::optional<CostedSet> MedoidTables::bestOfSize(TipIndex k, double price, double slack) {
  prepare(forAll(price), price - slack, k);
  slack_ = slack;
  return fill(true) ? traceBack() : std::nullopt;
}

}  // namespace phylodpp
