#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace phylodpp {

// The part of a name that another file may know it by. By default, the whole name.
struct NamePart {
  static constexpr int whole = -1;

  // Of a name such as "name|accession|date", from 0.
  int field = whole;
  // Left off the front, as RS_ and GB_ are off GTDB's accessions.
  std::vector<std::string> prefixes;

  bool isWhole() const { return field == whole && prefixes.empty(); }
  // Empty where the name has no such part. A number is never one, since row numbers would match it.
  std::string_view of(std::string_view name) const;
};

// The parts that most of these names have.
std::vector<NamePart> commonParts(std::span<const std::string_view> names);

}  // namespace phylodpp
