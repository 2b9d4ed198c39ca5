#include "core/sampling/quota_chain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "core/base/short_calls.hpp"

namespace phylodpp {
namespace {

RawVector<double> inOrderOfGroups(const OpenGroups& open, const RawVector<double>& byTip) {
  RawVector<double> weights(open.tips().size());
  std::ranges::transform(open.tips(), weights.begin(), [&](TipIndex tip) { return byTip[tip]; });
  return weights;
}

// The share of a wheel that a turn spans: the stretch of 1 pick, of 4 half as often, and so on.
double randomSpan(TipIndex picks, Random& random) {
  const int quadruplings = std::countr_zero(random.bits() | 1U << 15);
  return std::min(1.0, static_cast<double>(1 << 2 * quadruplings) / picks);
}

}  // namespace

// A part of each group's weight is spread evenly, so that every tip is proposed even where the tilt
// is a poor guide.
RawVector<double> proposalWeights(const OpenGroups& open, RawVector<double> chances,
                                  double strength) {
  std::vector<double> sums(open.groupCount());
  forEachIn(0, open.candidates().tipCount(), [&](TipIndex tip) {
    if (strength < 1) chances[tip] = std::pow(chances[tip], strength);
    if (open.groupOf(tip) >= 0) sums[open.groupOf(tip)] += chances[tip];
  });
  forEachIn(0, open.candidates().tipCount(), [&](TipIndex tip) {
    const std::int32_t group = open.groupOf(tip);
    chances[tip] =
        group < 0 ? 0 : chances[tip] + (0.1 * sums[group] + 0.02) / open.groups()[group].size();
  });
  return chances;
}

QuotaChain::QuotaChain(OpenGroups open, WeightedDeterminant weights, std::vector<double> logZs,
                       RawVector<double> proposals, double strength, std::int64_t steps)
    : Chain(steps),
      start_(std::move(open)),
      weights_(std::move(weights)),
      logZs_(std::move(logZs)),
      strength_(strength),
      countsAreFixed_(std::ranges::all_of(
          open_.groups(),
          [](const OpenGroups::Group& group) { return group.least == group.most; })),
      byGroup_(inOrderOfGroups(open_, proposals)),
      inFileOrder_(std::move(proposals)),
      slotsByGroup_(open_.groupCount()) {}

void QuotaChain::restart(Random& random) { startFrom(start_.draw(random, ignoreProgress)); }

void QuotaChain::startFrom(std::span<const TipIndex> tips) {
  weights_.determinant().assign(tips);
  isMember_.assign(open_.candidates().tipCount(), false);
  for (std::vector<TipIndex>& slots : slotsByGroup_) slots.clear();
  members_.resize(open_.places());
  TipIndex slot = 0;
  for (const TipIndex tip : tips) {
    if (open_.candidates().isFree(tip)) enter(slot++, tip);
  }
  brokenLimits_ = 0;
  stepsDone_ = 0;
}

std::vector<TipIndex> QuotaChain::members() const {
  std::vector<TipIndex> tips = open_.candidates().kept();
  for (const Member& member : members_) tips.push_back(member.tip);
  return tips;
}

void QuotaChain::enter(TipIndex slot, TipIndex tip) {
  const std::int32_t group = open_.groupOf(tip);
  members_[slot] = {tip, group, countIn(group)};
  slotsByGroup_[group].push_back(slot);
  isMember_[tip] = true;
  const OpenGroups::Group& limits = open_.groups()[group];
  brokenLimits_ += int{countIn(group) == limits.most + 1} - int{countIn(group) == limits.least};
}

void QuotaChain::leave(TipIndex slot) {
  const auto [tip, group, place] = members_[slot];
  const OpenGroups::Group& limits = open_.groups()[group];
  brokenLimits_ += int{countIn(group) == limits.least} - int{countIn(group) == limits.most + 1};
  std::vector<TipIndex>& slots = slotsByGroup_[group];
  slots[place] = slots.back();
  members_[slots.back()].placeInGroup = place;
  slots.pop_back();
  isMember_[tip] = false;
}

void QuotaChain::settle(TipIndex slot, TipIndex in, bool accepted) {
  if (!accepted) {
    weights_.determinant().rejectSwap();
    return;
  }
  weights_.determinant().acceptSwap();
  leave(slot);
  enter(slot, in);
}

void QuotaChain::force(TipIndex slot, TipIndex in) {
  weights_.trySwap(members_[slot].tip, in);
  settle(slot, in, true);
}

TipWheel::Proposal QuotaChain::proposeInGroup(const Member& member, Random& random) const {
  const OpenGroups::Group& group = open_.groups()[member.group];
  const auto tips = open_.tips().begin();
  const auto place = std::lower_bound(tips + group.first, tips + group.end, member.tip) - tips;
  const double span = random.below(3) > 0 ? 1 : randomSpan(open_.places(), random);
  const auto [item, bias] =
      byGroup_.turn(static_cast<TipIndex>(place), group.first, group.end, span, random);
  return {tips[item], bias};
}

TipWheel::Proposal QuotaChain::proposeAnywhere(const Member& member, Random& random) const {
  const double span = randomSpan(open_.places(), random);
  return inFileOrder_.turn(member.tip, 0, open_.candidates().tipCount(), span, random);
}

// A high strength would freeze the chain near its start, so it rises during the first half.
double QuotaChain::currentStrength() const {
  if (strength_ <= 1 || 2 * stepsDone_ >= steps()) return strength_;
  return std::pow(strength_, 2 * static_cast<double>(stepsDone_) / static_cast<double>(steps()));
}

double QuotaChain::raised(double ratio) const {
  return strength_ == 1 ? ratio : std::pow(ratio, currentStrength());
}

ChainStep QuotaChain::swapOnce(TipIndex slot, TipWheel::Proposal proposal, Random& random) {
  const Member member = members_[slot];
  if (isMember_[proposal.item]) return {};
  ChainStep step{.out = member.tip, .in = proposal.item};
  const std::int32_t to = open_.groupOf(step.in);
  if (to != member.group && (countIn(member.group) == open_.groups()[member.group].least ||
                             countIn(to) == open_.groups()[to].most)) {
    return step;
  }
  const double ratio = weights_.trySwap(step.out, step.in);
  step.acceptance = std::min(1.0, raised(ratio) / proposal.bias);
  step.accepted = random.uniform() < step.acceptance;
  settle(slot, step.in, step.accepted);
  return step;
}

double QuotaChain::shareInGroup(const Member& member) const {
  const OpenGroups::Group& group = open_.groups()[member.group];
  return inFileOrder_.weight(member.tip) /
         (byGroup_.start(group.end) - byGroup_.start(group.first));
}

// A pick gives its place to a tip nearby of another group. That group gives up one of its other
// picks, and the first takes a new one anywhere. A relay would seldom find its way back so soon.
ChainStep QuotaChain::trade(Random& random) {
  const TipIndex slot = random.below(open_.places());
  const Member giver = members_[slot];
  const auto [taker, bias] = proposeAnywhere(giver, random);
  const std::int32_t other = open_.groupOf(taker);
  if (isMember_[taker] || other == giver.group || countIn(other) == 0) return {};
  const TipIndex otherSlot = slotsByGroup_[other][random.below(countIn(other))];
  const Member given = members_[otherSlot];
  const OpenGroups::Group& group = open_.groups()[giver.group];
  const auto [place, share] = byGroup_.spin(group.first, group.end, random);
  const TipIndex taken = open_.tips()[place];
  if (isMember_[taken]) return {};

  const double backOverForth =
      shareInGroup(given) * countIn(other) / (share * countIn(giver.group) * bias);
  double ratio = weights_.trySwap(giver.tip, taker);
  settle(slot, taker, true);
  ratio *= weights_.trySwap(given.tip, taken);
  ChainStep step{.out = giver.tip, .in = taker};
  step.acceptance = std::min(1.0, raised(ratio) * backOverForth);
  step.accepted = random.uniform() < step.acceptance;
  settle(otherSlot, taken, step.accepted);
  if (!step.accepted) force(slot, giver.tip);
  return step;
}

// The swaps follow an easier law than the chain's own: the tilted one, or at a lower `power` one
// nearer to the proposals'. Any relay is then as likely as its reverse under that law, so the whole
// is accepted by what the chain's law gains over it.
ChainStep QuotaChain::relay(Random& random) {
  const double power = random.below(4) > 0 ? 1 : random.uniform();
  // Half of the relays that reach any length may go on twice as long.
  const double longest = std::min(2 / random.uniform(), 50.0 + 20.0 * open_.groupCount());
  const double strength = currentStrength();
  double logGain = 0;
  relayed_.clear();
  ChainStep step;
  TipIndex slot = random.below(open_.places());
  for (double tries = 1;; ++tries) {
    const Member member = members_[slot];
    const auto [in, bias] = proposeAnywhere(member, random);
    std::int32_t passing = member.group;
    if (!isMember_[in]) {
      const double logRatio = std::log(weights_.trySwap(member.tip, in));
      const double logBias = std::log(bias);
      const double logEasy =
          power * (logRatio + logZs_[open_.groupOf(in)] - logZs_[member.group] - logBias);
      const bool accepted = logEasy >= 0 || random.uniform() < std::exp(logEasy);
      settle(slot, in, accepted);
      if (relayed_.empty()) step = {.out = member.tip, .in = in};
      if (accepted) {
        relayed_.push_back({slot, member.tip});
        logGain += strength * logRatio - logBias - logEasy;
        passing = open_.groupOf(in);
      }
    }
    if (brokenLimits_ == 0 || tries >= longest) break;
    slot = slotsByGroup_[passing][random.below(countIn(passing))];
  }
  if (relayed_.empty()) return step;

  step.acceptance = brokenLimits_ == 0 ? std::exp(std::min(logGain, 0.0)) : 0;
  step.accepted = random.uniform() < step.acceptance;
  if (step.accepted) return step;
  for (const auto [swapped, out] : relayed_ | std::views::reverse) force(swapped, out);
  return step;
}

ChainStep QuotaChain::step(Random& random) {
  ++stepsDone_;
  // Of 16 steps, 1 is a relay and 5 are trades. Of the swaps, 3 may change the counts if they can.
  const int kind = random.below(16);
  if (kind < 6 && open_.groupCount() > 1) return kind == 0 ? relay(random) : trade(random);
  const TipIndex slot = random.below(open_.places());
  const bool staysInGroup = countsAreFixed_ || kind < 13;
  return swapOnce(slot,
                  staysInGroup ? proposeInGroup(members_[slot], random)
                               : proposeAnywhere(members_[slot], random),
                  random);
}

ChainStep QuotaChain::advance(std::int64_t steps, Random& random) {
  ChainStep last;
  for (; steps > 0; --steps) last = step(random);
  return last;
}

}  // namespace phylodpp
