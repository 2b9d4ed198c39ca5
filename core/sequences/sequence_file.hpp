// A file of sequences with its guide tree.
#pragma once

#include "core/sequences/guide_tree.hpp"

namespace phylodpp {

// Its parts point at each other, so it stays where it is made.
class SequenceFile {
 public:
  SequenceFile(std::string text, SequenceFormat format, const Progress& progress = ignoreProgress);
  SequenceFile(const SequenceFile&) = delete;
  SequenceFile& operator=(const SequenceFile&) = delete;

  const Records& records() const { return records_; }
  const Sequences& sequences() const { return sequences_; }
  const SequenceDistances& distances() const { return *distances_; }
  const GuideTree& guide() const { return guide_; }

  TipIndex tipCount() const { return guide_.tree.tipCount(); }
  RecordIndex recordOf(TipIndex tip) const { return guide_.recordOfTip[tip]; }
  std::vector<RecordIndex> recordsOf(std::span<const TipIndex> tips) const;
  std::string_view tipName(TipIndex tip) const { return records_.records[recordOf(tip)].name; }

  std::vector<std::string> notices() const;
  // Each tip is annotated with its length in known letters and the rest of its header.
  std::string newick() const;

 private:
  std::string text_;
  Records records_;
  Sequences sequences_;
  std::unique_ptr<SequenceDistances> distances_;
  GuideTree guide_;
};

}  // namespace phylodpp
