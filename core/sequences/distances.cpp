#include "core/sequences/distances.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace phylodpp {
namespace {

// One SIMD register.
using Bits [[gnu::vector_size(16)]] = std::uint64_t;
constexpr std::size_t bitsInBlock = 128;

std::int32_t countOnes(Bits bits) { return std::popcount(bits[0]) + std::popcount(bits[1]); }

// A function on [0, 1], read from a table since it is needed for every pair.
class Curve {
 public:
  template <typename Function>
  explicit Curve(const Function& function) {
    for (std::size_t at = 0; at < values_.size(); ++at) {
      values_[at] = function(std::min(1.0, static_cast<double>(at) / steps));
    }
  }

  float operator()(float share) const {
    const float place = share * steps;
    const auto below = static_cast<std::int32_t>(place);
    return values_[below] + (place - below) * (values_[below + 1] - values_[below]);
  }

 private:
  static constexpr std::int32_t steps = 1024;
  std::array<float, steps + 2> values_{};
};

// Changes per site, given the share of sites that differ and that share for unrelated sequences
// (Jukes and Cantor 1969). Near the latter nothing more can be told, so there is a ceiling.
double corrected(double differing, double unrelated) {
  return -unrelated * std::log(std::max(1 - differing / unrelated, 0.05));
}

// Each block of 128 columns is a plane of the known letters, then a plane for each bit of a letter.
template <std::size_t letterBits>
class ColumnDistances final : public SequenceDistances {
 public:
  explicit ColumnDistances(const Sequences& sequences)
      : blocks_((sequences.letters(0).size() + bitsInBlock - 1) / bitsInBlock),
        planes_(sequences.count() * blocks_),
        toFullest_(sequences.count()) {
    RecordIndex fullest = 0;
    for (RecordIndex record = 0; record < sequences.count(); ++record) {
      fill(record, sequences.letters(record));
      if (sequences.knownLetters(record) > sequences.knownLetters(fullest)) fullest = record;
    }
    enoughColumns_ = std::clamp(sequences.knownLetters(fullest) / 4, 1, 30);
    for (RecordIndex record = 0; record < sequences.count(); ++record) {
      toFullest_[record] = between(record, fullest, changes_(1));
    }
  }

  void measure(RecordIndex one, std::span<const RecordIndex> others,
               float* distances) const override {
    const float farthest = changes_(1);
    for (const RecordIndex other : others) {
      *distances++ = between(one, other, std::min(farthest, toFullest_[one] + toFullest_[other]));
    }
  }

 private:
  using Block = std::array<Bits, 1 + letterBits>;
  static constexpr bool isProtein = letterBits > 2;

  [[gnu::noinline]] void fill(RecordIndex record, Letters letters) {
    for (std::size_t start = 0; start < letters.size(); start += 8) {
      std::uint64_t eight = 0x0101010101010101U * gapLetter;
      std::copy_n(&letters[start], std::min<std::size_t>(8, letters.size() - start),
                  reinterpret_cast<Letter*>(&eight));
      // The product gathers one bit of each of the eight bytes.
      const auto gather = [&](std::uint64_t bytes) {
        return ((bytes & 0x0101010101010101U) * 0x0102040810204080U) >> 56 << start % 64;
      };
      Block& block = planes_[record * blocks_ + start / bitsInBlock];
      const std::size_t half = start / 64 % 2;
      block[0][half] |= gather(~eight / unknownLetter);
      for (std::size_t bit = 0; bit < letterBits; ++bit)
        block[1 + bit][half] |= gather(eight >> bit);
    }
  }

  // Fragments may share too few columns to tell. They then get `detour`, a way round that is known
  // to be no shorter, so that they never pass as close for want of evidence.
  float between(RecordIndex one, RecordIndex other, float detour) const {
    std::int32_t columns = 0;
    std::int32_t differing = 0;
    std::int32_t unlike = 0;
    const Block* first = &planes_[one * blocks_];
    const Block* second = &planes_[other * blocks_];
    for (const Block* end = first + blocks_; first != end; ++first, ++second) {
      const auto differ = [&](std::size_t plane) { return (*first)[plane] ^ (*second)[plane]; };
      const Bits known = (*first)[0] & (*second)[0];
      Bits changed = differ(1) | differ(2);
      if constexpr (isProtein) {
        const Bits ofKind = differ(3) | differ(4) | differ(5);
        unlike += countOnes(ofKind & known);
        changed |= ofKind;
      }
      columns += countOnes(known);
      differing += countOnes(changed & known);
    }
    if (columns < enoughColumns_) return detour;
    // A change to a like amino acid counts half.
    if constexpr (isProtein)
      return changes_(static_cast<float>(differing + unlike) / (2 * columns));
    return changes_(static_cast<float>(differing) / static_cast<float>(columns));
  }

  std::size_t blocks_;
  std::vector<Block> planes_;
  std::vector<float> toFullest_;
  std::int32_t enoughColumns_ = 1;
  Curve changes_{[](double share) { return corrected(share, isProtein ? 0.88 : 0.75); }};
};

// The median, or with `share` another quantile, of the sequences' lengths.
std::size_t usualLength(const Sequences& sequences, double share = 0.5) {
  std::vector<std::int32_t> lengths(sequences.count());
  for (RecordIndex record = 0; record < sequences.count(); ++record) {
    lengths[record] = sequences.knownLetters(record);
  }
  std::ranges::sort(lengths);
  return lengths[std::lround(share * (sequences.count() - 1))];
}

double letterCount(const Sequences& sequences) { return sequences.isProtein() ? 20 : 4; }

// Each sequence is a set of bits, one for the hash of each of its k-mers.
class KmerDistances final : public SequenceDistances {
 public:
  explicit KmerDistances(const Sequences& sequences)
      : k_(kmerLength(sequences)),
        blocks_(std::max<std::size_t>(
            24,
            5 * std::min(usualLength(sequences, 0.99), 3 * usualLength(sequences)) / bitsInBlock)),
        sets_(sequences.count() * blocks_),
        sizes_(sequences.count()),
        chance_(1.0 / (blocks_ * bitsInBlock) + std::pow(letterCount(sequences), -k_)),
        changes_([&](double lost) {
          // A k-mer lasts if all its k letters do.
          const double same = std::pow(std::max(1 - lost, 0.004), 1.0 / k_);
          return corrected(1 - same, 1 - 1 / letterCount(sequences));
        }) {
    for (RecordIndex record = 0; record < sequences.count(); ++record) {
      fill(record, sequences.letters(record), sequences.isProtein() ? 5 : 2);
      sizes_[record] = sharedBits(record, record);
    }
  }

  // By the share of the smaller set that the larger lacks, so that a fragment is near its whole.
  void measure(RecordIndex one, std::span<const RecordIndex> others,
               float* distances) const override {
    for (const RecordIndex other : others) {
      const float smaller = std::min(sizes_[one], sizes_[other]);
      const float byChance = sizes_[one] * sizes_[other] * chance_;
      const float telling = smaller - byChance - std::sqrt(byChance);
      const float lost = smaller - sharedBits(one, other);
      *distances++ = changes_(lost < telling ? lost / telling : 1);
    }
  }

 private:
  [[gnu::noinline]] void fill(RecordIndex record, Letters letters, std::int32_t letterBits) {
    const std::uint64_t mask = (std::uint64_t{1} << (k_ * letterBits)) - 1;
    std::uint64_t kmer = 0;
    std::int32_t run = 0;
    for (const Letter letter : letters) {
      kmer = ((kmer << letterBits) | letter) & mask;
      run = isKnown(letter) ? run + 1 : 0;
      if (!isKnown(letter)) kmer = 0;
      if (run < k_) continue;
      const std::uint64_t hash = (kmer * 0x9e3779b97f4a7c15U) >> 32;
      const std::uint64_t bit = (hash * blocks_ * bitsInBlock) >> 32;
      sets_[record * blocks_ + bit / bitsInBlock][bit / 64 % 2] |= std::uint64_t{1} << bit % 64;
    }
  }

  float sharedBits(RecordIndex one, RecordIndex other) const {
    const Bits* first = &sets_[one * blocks_];
    const Bits* second = &sets_[other * blocks_];
    std::int32_t shared = 0;
    for (std::size_t at = 0; at < blocks_; ++at) shared += countOnes(first[at] & second[at]);
    return static_cast<float>(shared);
  }

  std::int32_t k_;
  std::size_t blocks_;
  std::vector<Bits> sets_;
  std::vector<float> sizes_;
  // That two unrelated k-mers set the same bit.
  float chance_;
  Curve changes_;
};

}  // namespace

std::int32_t kmerLength(const Sequences& sequences) {
  const double wanted = 30.0 * std::max<std::size_t>(usualLength(sequences), 100);
  return static_cast<std::int32_t>(std::ceil(std::log(wanted) / std::log(letterCount(sequences))));
}

std::unique_ptr<SequenceDistances> distancesOf(const Sequences& sequences) {
  if (!sequences.isAligned()) return std::make_unique<KmerDistances>(sequences);
  if (sequences.isProtein()) return std::make_unique<ColumnDistances<5>>(sequences);
  return std::make_unique<ColumnDistances<2>>(sequences);
}

}  // namespace phylodpp
