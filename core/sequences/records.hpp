// Files of sequences: FASTA with A2M and A3M, Stockholm, Clustal and PHYLIP.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace phylodpp {

// A record's place in its file, from 0.
using RecordIndex = std::int32_t;

inline constexpr RecordIndex mostRecords = 500'000;

enum class SequenceFormat { fasta, stockholm, clustal, phylip };

// Views of a file's text, which must outlive them.
struct Records {
  struct Record {
    std::string_view name;
    // In FASTA, the line after the >.
    std::string_view header;
    std::int32_t line = 0;
  };
  // The stretches of the file in its order. Those of no record belong in every part of the file.
  struct Stretch {
    static constexpr RecordIndex shared = -1;

    RecordIndex record;
    std::string_view text;
    // The part of `text` that holds the record's letters, with spaces and line ends among them.
    std::string_view letters;
  };

  std::string_view text;
  SequenceFormat format = SequenceFormat::fasta;
  std::vector<Record> records;
  std::vector<Stretch> stretches;
  // In PHYLIP, the count of columns as it is written.
  std::string_view columns;
  std::vector<std::string> notices;

  RecordIndex count() const { return static_cast<RecordIndex>(records.size()); }
  // The line, from 1, of a place in `text`.
  std::int32_t lineAt(const char* place) const;
};

// A FASTA record is named by its header's first word, unless only whole headers tell all apart.
Records readRecords(std::string_view text, SequenceFormat format);

// A file of the same format with just these records, as the file has them and in its order.
std::string writeRecords(const Records& file, std::span<const RecordIndex> chosen);

}  // namespace phylodpp
