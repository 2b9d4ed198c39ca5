#include "core/sequences/sequences.hpp"

#include <algorithm>
#include <array>

#include "core/base/error.hpp"
#include "core/sequences/edits.hpp"

namespace phylodpp {
namespace {

constexpr std::string_view gapMarks = "-.~";
// Stands for a character that is not part of the sequence.
constexpr Letter skipped = 34;

// How many of a record's characters are of each kind.
struct Census {
  std::size_t upper = 0;
  std::size_t lower = 0;
  std::size_t dashes = 0;
  std::size_t dots = 0;
  std::size_t stops = 0;
  std::size_t others = 0;  // ?, which is an unknown letter

  std::size_t letters() const { return upper + lower + others; }
  std::size_t gaps() const { return dashes + dots; }
  std::size_t columns() const { return letters() + gaps() + stops; }
  std::size_t a3mColumns() const { return columns() - lower - dots; }
};

bool isUpper(unsigned char byte) { return byte >= 'A' && byte <= 'Z'; }
bool isLower(unsigned char byte) { return byte >= 'a' && byte <= 'z'; }
bool isFiller(unsigned char byte) { return byte <= ' ' || (byte >= '0' && byte <= '9'); }

// False if some character has no place in a sequence.
bool addToCensus(Census& census, std::string_view text) {
  const std::size_t before = census.columns();
  census.upper += std::ranges::count_if(text, isUpper);
  census.lower += std::ranges::count_if(text, isLower);
  census.dashes += std::ranges::count(text, '-');
  const std::size_t fillers = std::ranges::count_if(text, isFiller);
  if (census.columns() - before + fillers == text.size()) return true;
  census.dots += std::ranges::count(text, '.') + std::ranges::count(text, '~');
  census.stops += std::ranges::count(text, '*');
  census.others += std::ranges::count(text, '?');
  return census.columns() - before + fillers == text.size();
}

[[noreturn]] void refuseCharacter(const Records& file, const Records::Stretch& stretch) {
  std::string_view rest = stretch.letters;
  for (Census any; addToCensus(any, rest.substr(0, 1));) rest.remove_prefix(1);
  const std::int32_t line = file.lineAt(&rest.front());
  const bool isAscii = static_cast<unsigned char>(rest[0]) < 128;
  throw InputError(Fault("bad-sequences", {{"line", line}}), "Line ", line, " has ",
                   isAscii ? inQuotes(rest.substr(0, 1)) : "a character outside ASCII",
                   " in the sequence of ", inQuotes(file.records[stretch.record].name),
                   ", which is neither a letter nor a gap.");
}

std::vector<Census> takeCensus(const Records& file) {
  std::vector<Census> censuses(file.records.size());
  for (const Records::Stretch& stretch : file.stretches) {
    if (stretch.record == Records::Stretch::shared) continue;
    if (!addToCensus(censuses[stretch.record], stretch.letters)) refuseCharacter(file, stretch);
  }
  return censuses;
}

Alphabet alphabetOf(const Records& file) {
  std::array<std::int64_t, 256> counts{};
  const std::size_t step = 1 + file.text.size() / 200'000;
  for (std::size_t at = 0; at < file.stretches.size(); ++at) {
    const auto& [record, text, letters] = file.stretches[at];
    if (record == Records::Stretch::shared) continue;
    for (std::size_t place = at % step; place < letters.size(); place += step) {
      ++counts[static_cast<unsigned char>(letters[place])];
    }
  }
  const auto total = [&](std::string_view letters) {
    std::int64_t sum = 0;
    for (const char letter : letters) sum += counts[letter] + counts[letter - 'A' + 'a'];
    return sum;
  };
  // Of a protein's letters, a quarter are these and a third can be no base, not even a vague one.
  if (total("ACGTU") < 3 * total("RYSWKMBDHV") + 20 * total("EFILPQ")) return Alphabet::protein;
  return total("U") > total("T") ? Alphabet::rna : Alphabet::dna;
}

std::array<Letter, 256> codesFor(const Sequences& sequences) {
  std::array<Letter, 256> codes{};
  for (int byte = 0; byte < 256; ++byte) codes[byte] = isFiller(byte) ? skipped : unknownLetter;
  const std::string_view order = sequences.isProtein() ? "IVLMFYW KRQHDEN STA G   P   C" : "ACGT";
  for (std::size_t code = 0; code < order.size(); ++code) {
    if (order[code] != ' ') codes[order[code]] = code;
  }
  if (!sequences.isProtein()) codes['U'] = codes['T'];
  for (char lower = 'a'; lower <= 'z'; ++lower) {
    codes[lower] = sequences.isA3m() ? skipped : codes[lower - 'a' + 'A'];
  }
  for (const char mark : gapMarks) {
    const bool isColumn = sequences.isAligned() && (mark == '-' || !sequences.isA3m());
    codes[mark] = isColumn ? gapLetter : skipped;
  }
  codes['*'] = codes['-'];
  return codes;
}

// Sequences of one length without a gap may be an alignment, or reads that were trimmed alike. In
// the latter, some pairs agree far better once they may slide.
bool someAreShifted(const Sequences& sequences) {
  const RecordIndex pairs = std::min(sequences.count() - 1, 60);
  for (RecordIndex pair = 0; pair < pairs; ++pair) {
    const RecordIndex record = std::int64_t{pair} * (sequences.count() - 1) / pairs;
    const std::size_t size = std::min<std::size_t>(sequences.letters(record).size(), 1000);
    const Letters first = sequences.letters(record).first(size);
    const Letters second = sequences.letters(record + 1).first(size);
    std::int32_t differences = 0;
    for (std::size_t at = 0; at < size; ++at) {
      differences += isKnown(first[at]) && first[at] != second[at] ? 1 : 0;
    }
    if (differences > 10 && 2 * editsToFit(first, second) < differences) return true;
  }
  return false;
}

}  // namespace

Sequences::Sequences(const Records& file) : alphabet_(alphabetOf(file)) {
  const std::vector<Census> censuses = takeCensus(file);
  const auto isFilled = [](const Census& census) { return census.columns() > 0; };
  const auto first = std::ranges::find_if(censuses, isFilled);
  // The first record, of those that are not empty, that is not as long as the first.
  const auto oddOne = [&](std::size_t (Census::*size)() const) {
    return std::ranges::find_if(censuses, [&](const Census& census) {
      return isFilled(census) && (census.*size)() != (*first.*size)();
    });
  };
  const bool isFasta = file.format == SequenceFormat::fasta;
  const bool hasGaps = std::ranges::any_of(censuses, [](auto& each) { return each.gaps() > 0; });
  const auto odd = oddOne(&Census::columns);
  isA3m_ = isFasta && odd != censuses.end() && first->a3mColumns() > first->stops &&
           oddOne(&Census::a3mColumns) == censuses.end();
  isAligned_ = isA3m_ || odd == censuses.end();
  if (!isAligned_ && (hasGaps || !isFasta)) {
    const Records::Record& record = file.records[odd - censuses.begin()];
    const std::string fault =
        concat(inQuotes(record.name), " on line ", record.line, " has ",
               counted(odd->columns(), "column"), " where the first has ", first->columns(), '.');
    if (!isFasta) {
      throw InputError(Fault("bad-sequences", {{"line", record.line}}), "The sequence ", fault);
    }
    notices_.push_back(concat("The gaps are ignored, since this is no alignment: ", fault));
  }

  std::vector<std::size_t> sizes;
  sizes.reserve(censuses.size());
  for (const Census& census : censuses) sizes.push_back(census.letters());
  if (isAligned_ && first != censuses.end()) {
    const std::vector<std::size_t> columns(sizes.size(),
                                           isA3m_ ? first->a3mColumns() : first->columns());
    encode(file, columns);
    if (!isFasta || isA3m_ || hasGaps || !someAreShifted(*this)) return;
    isAligned_ = false;
  }
  encode(file, sizes);
}

void Sequences::encode(const Records& file, std::span<const std::size_t> sizes) {
  starts_.assign(1, 0);
  for (const std::size_t size : sizes) starts_.push_back(starts_.back() + size);
  letters_.assign(starts_.back(), gapLetter);
  const std::array<Letter, 256> codes = codesFor(*this);
  std::vector<Letter*> ends;
  ends.reserve(sizes.size());
  for (RecordIndex record = 0; record < file.count(); ++record) {
    ends.push_back(letters_.data() + starts_[record]);
  }
  const auto append = [&](Letter* end, std::string_view text) __attribute__((noinline)) {
    for (const unsigned char byte : text) {
      if (codes[byte] != skipped) *end++ = codes[byte];
    }
    return end;
  };
  for (const auto& [record, text, written] : file.stretches) {
    if (record != Records::Stretch::shared) ends[record] = append(ends[record], written);
  }
  knownLetters_.resize(sizes.size());
  for (RecordIndex record = 0; record < count(); ++record) {
    knownLetters_[record] = std::ranges::count_if(letters(record), isKnown);
  }
}

}  // namespace phylodpp
