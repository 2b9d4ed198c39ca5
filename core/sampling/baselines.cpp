#include "core/sampling/baselines.hpp"

#include <algorithm>
#include <ranges>

namespace phylodpp {

UniformSampler::UniformSampler(const Candidates& candidates, TipIndex k)
    : kept_(candidates.kept()), free_(candidates.freeTips()), places_(k - std::ssize(kept_)) {}

std::vector<TipIndex> UniformSampler::draw(Random& random, const Progress& /*progress*/) {
  // The shuffle is undone afterwards, so that a draw does not depend on those before it.
  std::vector<TipIndex> swappedWith(places_);
  for (TipIndex slot = 0; slot < places_; ++slot) {
    swappedWith[slot] = slot + random.below(std::ssize(free_) - slot);
    std::swap(free_[slot], free_[swappedWith[slot]]);
  }
  std::vector<TipIndex> tips = kept_;
  tips.insert(tips.end(), free_.begin(), free_.begin() + places_);
  for (TipIndex slot = places_ - 1; slot >= 0; --slot)
    std::swap(free_[slot], free_[swappedWith[slot]]);
  return tips;
}

ProportionalSampler::ProportionalSampler(const Tree& tree, const Candidates& candidates, TipIndex k)
    : tree_(tree),
      kept_(candidates.kept()),
      freeBefore_(tree.tipCount() + 1),
      places_(k - std::ssize(kept_)) {
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    freeBefore_[tip + 1] = freeBefore_[tip] + (candidates.isFree(tip) ? 1 : 0);
  }
}

std::int64_t ProportionalSampler::freeUnder(NodeId node) const {
  return freeBefore_[tree_.firstTip(tree_.end(node))] - freeBefore_[tree_.firstTip(node)];
}

std::vector<TipIndex> ProportionalSampler::draw(Random& random, const Progress& /*progress*/) {
  struct Share {
    NodeId node;
    std::int64_t places;
    // The remainder in the high half, and a lot for ties in the low half.
    std::uint64_t claim = 0;
  };
  std::vector<TipIndex> tips = kept_;
  std::vector<Share> todo;
  if (places_ > 0) todo.push_back({rootNode, places_});
  std::vector<Share> children;
  while (!todo.empty()) {
    const Share clade = todo.back();
    todo.pop_back();
    if (tree_.isTip(clade.node)) {
      tips.push_back(tree_.firstTip(clade.node));
      continue;
    }
    children.clear();
    const std::int64_t total = freeUnder(clade.node);
    std::int64_t left = clade.places;
    for (NodeId child = clade.node + 1; child < tree_.end(clade.node); child = tree_.end(child)) {
      const std::int64_t due = clade.places * freeUnder(child);
      const auto remainder = static_cast<std::uint64_t>(due % total);
      children.push_back({child, due / total, remainder << 32 | random.bits() >> 32});
      left -= due / total;
    }
    std::ranges::nth_element(children, children.begin() + left, std::greater{}, &Share::claim);
    for (Share& child : children | std::views::take(left)) ++child.places;
    std::erase_if(children, [](const Share& child) { return child.places == 0; });
    // nth_element's order differs between standard libraries.
    std::ranges::sort(children, {}, &Share::node);
    todo.insert(todo.end(), children.begin(), children.end());
  }
  return tips;
}

}  // namespace phylodpp
