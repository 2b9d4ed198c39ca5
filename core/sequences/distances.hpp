// Quick estimates of the changes per site between two sequences, from bits compared 128 at a time.
#pragma once

#include <memory>

#include "core/sequences/sequences.hpp"

namespace phylodpp {

class SequenceDistances {
 public:
  virtual ~SequenceDistances() = default;

  // From `one` to each of `others`.
  virtual void measure(RecordIndex one, std::span<const RecordIndex> others,
                       float* distances) const = 0;
};

// Compares columns where the sequences are aligned, and else the k-mers that they hold.
std::unique_ptr<SequenceDistances> distancesOf(const Sequences& sequences);

// The k of those k-mers: just long enough that few are shared by chance.
std::int32_t kmerLength(const Sequences& sequences);

}  // namespace phylodpp
