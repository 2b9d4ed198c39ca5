// The letters of a file's records as small numbers, and what kind of sequences they are.
#pragma once

#include <span>

#include "core/base/raw_vector.hpp"
#include "core/sequences/records.hpp"

namespace phylodpp {

// A base is 0 to 3. An amino acid is 0 to 31, and those that often replace each other differ in
// the last two bits alone.
using Letter = std::uint8_t;
using Letters = std::span<const Letter>;

// N, X and the other codes for a letter that is not known.
inline constexpr Letter unknownLetter = 32;
inline constexpr Letter gapLetter = 33;

inline bool isKnown(Letter letter) { return letter < unknownLetter; }

enum class Alphabet { dna, rna, protein };

class Sequences {
 public:
  explicit Sequences(const Records& file);

  RecordIndex count() const { return static_cast<RecordIndex>(knownLetters_.size()); }
  Alphabet alphabet() const { return alphabet_; }
  bool isProtein() const { return alphabet_ == Alphabet::protein; }
  // If so, all are equally long. If not, they have no gaps.
  bool isAligned() const { return isAligned_; }
  // A3M writes insertions in lower case and leaves them unaligned, so they are left out here.
  bool isA3m() const { return isA3m_; }

  Letters letters(RecordIndex record) const {
    return Letters(letters_).subspan(starts_[record], starts_[record + 1] - starts_[record]);
  }
  std::int32_t knownLetters(RecordIndex record) const { return knownLetters_[record]; }

  const std::vector<std::string>& notices() const { return notices_; }

 private:
  void encode(const Records& file, std::span<const std::size_t> sizes);

  Alphabet alphabet_ = Alphabet::dna;
  bool isAligned_ = false;
  bool isA3m_ = false;
  RawVector<Letter> letters_;
  std::vector<std::size_t> starts_;
  std::vector<std::int32_t> knownLetters_;
  std::vector<std::string> notices_;
};

}  // namespace phylodpp
