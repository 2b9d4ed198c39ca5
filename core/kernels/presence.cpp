#include "core/kernels/presence.hpp"

#include <algorithm>
#include <array>

#include "core/base/error.hpp"
#include "core/tree/spelling.hpp"

namespace phylodpp {
namespace {

// The first three are also the states.
enum Kind : std::uint8_t { absent, present, unknown, blank, text };
using Counts = std::array<std::int64_t, 5>;

constexpr std::size_t sampledTexts = 300;

Kind kindOf(std::string_view cell) {
  if (cell == "0") return absent;
  if (cell == "1") return present;
  if (cell.empty() || cell == "." || cell == "-") return blank;
  if (isMissingCell(cell)) return unknown;
  // ABRicate lists several hits with semicolons. Only the sign matters, so either reading will do.
  const NumberReadings number = readNumber(cell.substr(0, cell.find(';')));
  if (number.withPoint > 0 || number.withComma > 0) return present;
  if (number.withPoint == 0 || number.withComma == 0) return absent;
  for (const std::string_view word : {"false", "no", "absent"}) {
    if (equalInAnyCase(cell, word)) return absent;
  }
  for (const std::string_view word : {"true", "yes", "present", "+", "x"}) {
    if (equalInAnyCase(cell, word)) return present;
  }
  return text;
}

class PresenceReader {
 public:
  PresenceReader(const Table& table, const GeneLayout& layout)
      : table_(table), layout_(layout), genes_(layout.genes.size()) {}

  Presences read() {
    Counts counts{};
    kinds_.resize(layout_.tips.size() * genes_);
    // Row by row, as the cells lie in memory.
    const std::size_t columns = layout_.tipsAreColumns ? layout_.tips.size() : genes_;
    for (std::size_t row = 0; row < kinds_.size() / columns; ++row) {
      for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t at =
            layout_.tipsAreColumns ? column * genes_ + row : row * genes_ + column;
        ++counts[kinds_[at] = kindOf(cell(at))];
      }
    }
    const bool writesAbsence = counts[absent] > 0;
    const bool listsGenes = !writesAbsence && counts[text] > counts[present] && textsDiffer();
    Presences found;
    if (!listsGenes) found.descriptions = findDescriptions();
    const std::array<std::uint8_t, 5> states{absent, present, unknown,
                                             writesAbsence ? unknown : absent, present};
    for (std::uint8_t& kind : kinds_) kind = states[kind];
    found.states = std::move(kinds_);
    if (counts[blank] > 0) {
      found.notices.push_back(concat(
          "The table writes ", writesAbsence ? "its absences" : "only presences",
          ", so a blank, a dot or a dash is read as ", writesAbsence ? "unknown." : "absent."));
    }
    return found;
  }

 private:
  std::pair<std::int32_t, std::int32_t> rowAndColumn(std::size_t at) const {
    const std::int32_t tip = layout_.tips[at / genes_];
    const std::int32_t gene = layout_.genes[at % genes_];
    return layout_.tipsAreColumns ? std::pair(gene, tip) : std::pair(tip, gene);
  }

  std::string_view cell(std::size_t at) const {
    const auto [row, column] = rowAndColumn(at);
    return table_.cell(row, column);
  }

  // Identifiers hardly repeat, which tells them from marks that we do not know, such as P and A.
  bool textsDiffer() const {
    std::vector<std::string_view> texts;
    std::size_t repeats = 0;
    for (std::size_t at = 0; at < kinds_.size() && texts.size() < sampledTexts; ++at) {
      if (kinds_[at] != text) continue;
      repeats += std::ranges::find(texts, cell(at)) == texts.end() ? 0 : 1;
      texts.push_back(cell(at));
    }
    return 5 * repeats < texts.size();
  }

  // Refuses any text that is not part of a description.
  std::vector<std::int32_t> findDescriptions() {
    std::vector<std::int32_t> descriptions;
    for (std::size_t at = 0; at < kinds_.size(); ++at) {
      if (kinds_[at] != text) continue;
      Counts counts{};
      for (std::size_t own = at % genes_; own < kinds_.size(); own += genes_) {
        ++counts[kinds_[own]];
        kinds_[own] = unknown;
      }
      descriptions.push_back(static_cast<std::int32_t>(at % genes_));
      const bool isAllText = counts[absent] + counts[present] == 0 && counts[text] > 1;
      if (isAllText && descriptions.size() < genes_) continue;
      const auto [row, column] = rowAndColumn(at);
      const std::string& title = table_.columns[column];
      throw InputError(Fault("not-a-count", {{"line", table_.line(row)}, {"column", title}}),
                       "Line ", table_.line(row), ", column ", inQuotes(title), ": ",
                       inQuotes(cell(at)), " is not a count from 0, TRUE or FALSE.");
    }
    return descriptions;
  }

  const Table& table_;
  const GeneLayout& layout_;
  std::size_t genes_;
  std::vector<std::uint8_t> kinds_;
};

}  // namespace

Presences readPresences(const Table& table, const GeneLayout& layout) {
  return PresenceReader(table, layout).read();
}

}  // namespace phylodpp
