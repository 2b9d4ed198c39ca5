#include "core/table/dictionary.hpp"

#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

std::uint32_t hashOf(std::string_view text, std::int32_t scope) {
  return quickHash(text) + static_cast<std::uint32_t>(scope) * 0x9e3779b1U;
}

}  // namespace

std::size_t Dictionary::slotOf(std::uint32_t hash, std::string_view text,
                               std::int32_t scope) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.entry < 0) return at;
    if (slot.hash != hash) continue;
    const Entry& entry = entries_[slot.entry];
    if (entry.scope == scope && entry.text == text) return at;
  }
}

std::int32_t Dictionary::find(std::string_view text, std::int32_t scope) const {
  return slots_[slotOf(hashOf(text, scope), text, scope)].entry;
}

std::int32_t Dictionary::add(std::string_view text, std::int32_t scope) {
  if (2 * entries_.size() >= slots_.size()) grow();
  const std::uint32_t hash = hashOf(text, scope);
  Slot& slot = slots_[slotOf(hash, text, scope)];
  if (slot.entry < 0) {
    slot = {hash, size()};
    entries_.push_back({text, scope});
  }
  return slot.entry;
}

void Dictionary::grow() {
  std::vector<Slot> slots(2 * slots_.size());
  const std::size_t mask = slots.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.entry < 0) continue;
    std::size_t at = slot.hash & mask;
    while (slots[at].entry >= 0) at = (at + 1) & mask;
    slots[at] = slot;
  }
  slots_ = std::move(slots);
}

}  // namespace phylodpp
