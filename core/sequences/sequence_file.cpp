#include "core/sequences/sequence_file.hpp"

#include "core/base/lines.hpp"
#include "core/base/text.hpp"
#include "core/formats/annotation_writer.hpp"
#include "core/formats/newick_writer.hpp"

namespace phylodpp {

SequenceFile::SequenceFile(std::string text, SequenceFormat format, const Progress& progress)
    : text_(std::move(text)),
      records_(readRecords(text_, format)),
      sequences_(records_),
      distances_(distancesOf(sequences_)),
      guide_(guideTree(sequences_, *distances_, progress)) {}

std::vector<RecordIndex> SequenceFile::recordsOf(std::span<const TipIndex> tips) const {
  std::vector<RecordIndex> records;
  records.reserve(tips.size());
  for (const TipIndex tip : tips) records.push_back(recordOf(tip));
  return records;
}

std::vector<std::string> SequenceFile::notices() const {
  std::vector<std::string> notices = records_.notices;
  notices.insert(notices.end(), sequences_.notices().begin(), sequences_.notices().end());
  if (const std::int32_t empty = records_.count() - tipCount(); empty > 0) {
    RecordIndex first = 0;
    while (sequences_.knownLetters(first) > 0) ++first;
    notices.push_back(concat("Left out: ", counted(empty, "sequence"),
                             " with nothing but gaps and unknown letters, such as ",
                             inQuotes(records_.records[first].name), '.'));
  }
  return notices;
}

std::string SequenceFile::newick() const {
  const Tree& tree = guide_.tree;
  return writeNewick(tree, [&](std::string& text, NodeId node) {
    if (!tree.isTip(node)) return;
    const RecordIndex index = recordOf(tree.firstTip(node));
    const Records::Record& record = records_.records[index];
    appendNewickLabel(text, record.name);
    std::string comment = concat("[&length=", std::to_string(sequences_.knownLetters(index)), ']');
    if (!record.header.empty()) {
      addAnnotation(comment, "description",
                    withoutBlanks(record.header.substr(record.name.size())));
    }
    text += comment;
  });
}

}  // namespace phylodpp
