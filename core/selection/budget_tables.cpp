#include "core/selection/budget_tables.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "core/base/short_calls.hpp"

namespace phylodpp {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// Keeps of both lists the choices that none beats in money and PD. A gain that is only rounding is
// not worth money.
template <typename List>
void mergeInto(List& list, const List& other, List& scratch) {
  scratch.clear();
  auto one = list.cbegin();
  for (auto two = other.cbegin(); one != list.cend() || two != other.cend();) {
    const bool takesOne = two == other.cend() ||
                          (one != list.cend() && (one->money != two->money ? one->money < two->money
                                                                           : one->pd >= two->pd));
    const auto& next = takesOne ? *one++ : *two++;
    if (scratch.empty() || next.pd > scratch.back().pd * (1 + 1e-14)) scratch.push_back(next);
  }
  list.swap(scratch);
}

}  // namespace

BudgetTables::BudgetTables(const Tree& tree, PdKind kind, const Candidates& candidates,
                           const Purse& purse, double money)
    : kind_(kind), money_(money) {
  std::vector<std::pair<std::int32_t, NodeId>> waiting;  // parts, and the nodes that they hang from
  const auto add = [&](const Part& part) {
    parts_.push_back(part);
    return static_cast<std::int32_t>(parts_.size() - 1);
  };
  forEachBackIn(rootNode, tree.nodeCount(), [&](NodeId node) {
    const TipIndex tip = tree.firstTip(node);
    if (tree.isTip(node)) {
      const TipIndex kept = candidates.isKept(tip) ? 1 : 0;
      const double cost = kept > 0 ? 0 : purse.cost(tip);
      if (cost <= money)
        waiting.emplace_back(add({.tip = tip, .kept = kept, .best = {cost}}), node);
    }
    std::size_t first = waiting.size();
    while (first > 0 && waiting[first - 1].second == node) --first;
    if (first == waiting.size()) return;
    // In a queue, so that a large polytomy's joins are balanced.
    const std::size_t start = first;
    for (; first + 1 < waiting.size(); first += 2) {
      const std::array sides{waiting[first + 1].first, waiting[first].first};
      const TipIndex kept = parts_[sides[0]].kept + parts_[sides[1]].kept;
      waiting.emplace_back(add({.sides = sides, .kept = kept, .best = {}}), node);
    }
    waiting[start] = {waiting.back().first, tree.parent(node)};
    waiting.resize(start + 1);
    if (node != rootNode) parts_.back().length += tree.length(node);
  });
}

BudgetTables::Deal BudgetTables::bestAtPrice(double price) {
  price_ = price;
  // One tip or none has no PD without a root.
  Deal best;
  forEachIn(0, static_cast<std::int32_t>(parts_.size()), [&](std::int32_t at) {
    Part& part = parts_[at];
    if (part.tip != none) {
      part.best.pd = part.length;
      return;
    }
    const Part& left = parts_[part.sides[0]];
    const Part& right = parts_[part.sides[1]];
    part.best = {left.best.money + right.best.money, left.best.pd + right.best.pd};
    if (canHoldAll(part) && surplus(part.best) > surplus(best)) best = part.best;
    if (right.kept == 0 && surplus(left.best) > surplus(part.best)) part.best = left.best;
    if (left.kept == 0 && surplus(right.best) > surplus(part.best)) part.best = right.best;
    part.best.pd += part.length;
  });
  const Deal& rooted = parts_.back().best;
  return kind_ == PdKind::rooted && surplus(rooted) > surplus(best) ? rooted : best;
}

void BudgetTables::measureOutsides() {
  parts_.back().outside = kind_ == PdKind::rooted ? 0 : -infinity;
  forEachBackIn(0, static_cast<std::int32_t>(parts_.size()), [&](std::int32_t at) {
    const Part& part = parts_[at];
    if (part.tip != none) return;
    for (const int side : {0, 1}) {
      const Part& other = parts_[part.sides[1 - side]];
      const double with = surplus(other.best);
      const double above =
          part.length + part.outside + (other.kept > 0 ? with : std::max(with, 0.0));
      parts_[part.sides[side]].outside = canHoldAll(part) ? std::max(above, with) : above;
    }
  });
}

// Keeps the cheapest choice, and the greatest surplus in each equal stretch of money.
void BudgetTables::thin(List& list) {
  search_.isComplete = false;
  const double width = (list.back().money - list[0].money) / static_cast<double>(longestList_);
  const auto stretchOf = [&](const Choice& choice) {
    return std::ceil((choice.money - list[0].money) / width);
  };
  std::size_t last = 0;
  for (const Choice& next : std::span(list).subspan(1)) {
    if (stretchOf(next) > stretchOf(list[last])) {
      list[++last] = next;
    } else if (surplus(next) > surplus(list[last])) {
      list[last] = next;
    }
  }
  list.resize(last + 1);
}

BudgetTables::List BudgetTables::joined(const Part& part, const List& left, const List& right,
                                        double leastSurplus) {
  List list;
  List row;
  List scratch;
  const auto mergeRow = [&](const Choice& own, const List& others) {
    row.clear();
    for (const Choice& other : others) {
      const Deal deal{own.money + other.money, own.pd + other.pd + part.length};
      if (deal.money > money_) break;
      if (surplus(deal) >= leastSurplus) row.push_back({deal, {other.sets[0], own.sets[0]}});
    }
    search_.work += static_cast<double>(others.size() + (row.empty() ? 0 : list.size()));
    if (!row.empty()) mergeInto(list, row, scratch);
    if (list.size() > 2 * longestList_) thin(list);
  };
  const Choice nothing{{}, {none, none}};
  if (parts_[part.sides[1]].kept == 0) mergeRow(nothing, left);
  if (parts_[part.sides[0]].kept == 0) mergeRow(nothing, right);
  const bool isLeftShorter = left.size() <= right.size();
  for (const Choice& own : isLeftShorter ? left : right) {
    if (search_.work <= mostWork_) mergeRow(own, isLeftShorter ? right : left);
  }
  for (Choice& choice : list) {
    if (choice.sets[1] == none) continue;
    unions_.push_back(choice.sets);
    choice.sets = {static_cast<std::int32_t>(parts_.size() + unions_.size() - 1), none};
  }
  return list;
}

// The best set that has tips on both sides of a join and none elsewhere.
void BudgetTables::offerPairs(const List& left, const List& right) {
  auto other = right.rbegin();
  for (const Choice& own : left) {
    while (other != right.rend() && own.money + other->money > money_) ++other;
    if (other == right.rend()) return;
    const Deal deal{own.money + other->money, own.pd + other->pd};
    if (deal.pd > best_.pd) best_ = {deal, {own.sets[0], other->sets[0]}};
  }
}

BudgetTables::Search BudgetTables::search(double leastSurplus, std::size_t longestList,
                                          double mostWork) {
  constexpr std::size_t mostUnions = 30'000'000;  // of 8 bytes each
  measureOutsides();
  search_ = {};
  longestList_ = longestList;
  mostWork_ = mostWork;
  best_ = {{}, {none, none}};
  unions_.clear();
  std::vector<List> lists(parts_.size());
  forEachIn(0, static_cast<std::int32_t>(parts_.size()), [&](std::int32_t at) {
    const Part& part = parts_[at];
    const double least = leastSurplus - part.outside;
    if (part.tip != none) {
      if (surplus(part.best) >= least) lists[at] = {{part.best, {at, none}}};
      return;
    }
    const List left = std::move(lists[part.sides[0]]);
    const List right = std::move(lists[part.sides[1]]);
    if (search_.work > mostWork || unions_.size() > mostUnions) {
      search_.isComplete = false;
      return;
    }
    if (kind_ == PdKind::unrooted && canHoldAll(part)) offerPairs(left, right);
    if (surplus(part.best) >= least) lists[at] = joined(part, left, right, least);
  });
  if (search_.work > mostWork) search_.isComplete = false;
  if (!lists.back().empty()) best_ = lists.back().back();
  search_.tips = tipsOf(best_);
  return std::move(search_);
}

std::vector<TipIndex> BudgetTables::tipsOf(const Choice& choice) const {
  std::vector<TipIndex> tips;
  for (std::vector todo{choice.sets}; !todo.empty();) {
    const std::array sets = todo.back();
    todo.pop_back();
    for (const std::int32_t set : sets) {
      if (set >= std::ssize(parts_)) {
        todo.push_back(unions_[set - parts_.size()]);
      } else if (set != none) {
        tips.push_back(parts_[set].tip);
      }
    }
  }
  return tips;
}

}  // namespace phylodpp
