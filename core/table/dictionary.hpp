#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace phylodpp {

// Numbers distinct texts in the order of their first appearance. The texts must outlive it. Equal
// texts in different scopes count as different.
class Dictionary {
 public:
  std::int32_t size() const { return static_cast<std::int32_t>(entries_.size()); }
  std::string_view text(std::int32_t entry) const { return entries_[entry].text; }

  std::int32_t add(std::string_view text, std::int32_t scope = 0);
  // -1 if it was never added.
  std::int32_t find(std::string_view text, std::int32_t scope = 0) const;

 private:
  struct Entry {
    std::string_view text;
    std::int32_t scope;
  };
  struct Slot {
    std::uint32_t hash = 0;
    std::int32_t entry = -1;
  };

  std::size_t slotOf(std::uint32_t hash, std::string_view text, std::int32_t scope) const;
  void grow();

  std::vector<Entry> entries_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);  // open addressing, at most half full
};

}  // namespace phylodpp
