#include "core/sequences/records.hpp"

#include <charconv>

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/lines.hpp"

namespace phylodpp {
namespace {

constexpr RecordIndex shared = Records::Stretch::shared;

template <typename... Parts>
[[noreturn]] void refuseLine(std::int32_t line, const Parts&... parts) {
  throw InputError(Fault("bad-sequences", {{"line", line}}), "Line ", line, ' ', parts...);
}

void checkCount(std::int64_t count) {
  if (count <= mostRecords) return;
  throw InputError(Fault("too-many-sequences", {{"limit", mostRecords}}), "The file has more than ",
                   mostRecords, " sequences, which is the limit.");
}

RecordIndex addRecord(Records& file, const Records::Record& record) {
  checkCount(file.count() + 1);
  file.records.push_back(record);
  return file.count() - 1;
}

// HH-suite writes a protein's secondary structure as if it were more sequences.
bool isStructure(std::string_view name) {
  return name == "ss_pred" || name == "ss_conf" || name == "ss_dssp" || name == "sa_dssp";
}

std::size_t countDistinct(const Records& file, std::string_view Records::Record::* part) {
  std::unordered_set<std::string_view> seen;
  for (const Records::Record& record : file.records) seen.insert(record.*part);
  return seen.size();
}

void readFasta(Records& file) {
  RecordIndex current = shared;
  for (Lines lines(file.text); lines.next();) {
    const std::string_view line = lines.line();
    if (withoutBlanks(line).starts_with('>')) {
      const std::string_view header = withoutBlanks(withoutBlanks(line).substr(1));
      std::string_view rest = header;
      const std::string_view name = takeWord(rest);
      current = isStructure(name) ? shared : addRecord(file, {name, header, lines.number()});
      file.stretches.push_back({current, line, line.substr(line.size())});
    } else if (file.stretches.empty() || line[0] == ';' || line[0] == '#') {
      file.stretches.push_back({current, line, line.substr(line.size())});
    } else {
      Records::Stretch& last = file.stretches.back();
      last.text = std::string_view(last.text.begin(), line.end());
      last.letters = std::string_view(last.letters.begin(), line.end());
    }
  }
  const std::size_t names = countDistinct(file, &Records::Record::name);
  if (names < file.records.size() && names < countDistinct(file, &Records::Record::header)) {
    for (Records::Record& record : file.records) record.name = record.header;
  }
}

// Stockholm and Clustal: blocks of lines that each start with a name.
class BlockReader {
 public:
  explicit BlockReader(Records& file) : file_(file) {}

  void addLetters(const Lines& lines) {
    std::string_view rest = lines.line();
    const std::string_view name = takeWord(rest);
    const auto [known, isNew] = recordOf_.try_emplace(name, file_.count());
    if (isNew) {
      addRecord(file_, {name, {}, lines.number()});
      lastBlock_.push_back(-1);
    }
    if (std::exchange(lastBlock_[known->second], block_) == block_) {
      refuseLine(lines.number(), "repeats the name ", inQuotes(name), " within one block.");
    }
    file_.stretches.push_back({known->second, lines.line(), rest});
  }

  void endBlock() { ++block_; }

  RecordIndex recordOf(std::string_view name) const {
    const auto known = recordOf_.find(name);
    return known == recordOf_.end() ? shared : known->second;
  }

 private:
  Records& file_;
  std::unordered_map<std::string_view, RecordIndex> recordOf_;
  std::vector<std::int32_t> lastBlock_;
  std::int32_t block_ = 0;
};

void readStockholm(Records& file) {
  BlockReader blocks(file);
  bool ended = false;
  for (Lines lines(file.text); lines.next();) {
    std::string_view rest = lines.line();
    const std::string_view first = takeWord(rest);
    if (ended && !first.empty()) {
      file.notices.emplace_back("The file holds several alignments. This is the first.");
      break;
    }
    ended = ended || first == "//";
    if (first.empty()) blocks.endBlock();
    if (!first.empty() && first[0] != '#' && !ended) {
      blocks.addLetters(lines);
    } else if (first != "#=GF" || takeWord(rest) != "SQ") {  // a count that a part would belie
      file.stretches.push_back({shared, lines.line(), {}});
    }
  }
  if (!ended) {
    throw InputError(Fault("bad-sequences"), "The Stockholm file is cut short: it lacks its //.");
  }
  for (Records::Stretch& stretch : file.stretches) {
    std::string_view rest = stretch.text;
    const std::string_view first = takeWord(rest);
    if (first == "#=GS" || first == "#=GR") stretch.record = blocks.recordOf(takeWord(rest));
  }
}

void readClustal(Records& file) {
  BlockReader blocks(file);
  bool isTitle = true;
  for (Lines lines(file.text); lines.next();) {
    const std::string_view line = lines.line();
    const bool isEmpty = withoutBlanks(line).empty();
    if (isBlank(line[0])) blocks.endBlock();
    if (isEmpty || std::exchange(isTitle, false)) {
      file.stretches.push_back({shared, line, {}});
    } else if (!isBlank(line[0])) {  // the others mark conserved columns, which a part would belie
      blocks.addLetters(lines);
    }
  }
}

std::int64_t countIn(std::string_view word) {
  std::int64_t count = 0;
  std::from_chars(word.data(), word.data() + word.size(), count);
  return count;
}

struct PhylipLayout {
  bool interleaved;
  // The strict form gives a name ten characters, which may hold spaces and touch the letters.
  bool strict;
};

// Whether, read in this layout, the file has as many sequences and columns as it says.
bool readPhylipAs(Records& file, Lines lines, RecordIndex count, PhylipLayout layout) {
  const std::int64_t columns = countIn(file.columns);
  std::vector<std::int64_t> filled(count);
  RecordIndex current = -1;
  while (lines.next()) {
    const std::string_view line = lines.line();
    if (withoutBlanks(line).empty()) {
      file.stretches.push_back({shared, line, {}});
      continue;
    }
    if (layout.interleaved || current < 0 || filled[current] == columns) {
      current = (current + 1) % count;
    }
    std::string_view letters = line;
    if (current == file.count()) {
      const std::string_view name = layout.strict ? line.substr(0, 10) : takeWord(letters);
      if (layout.strict) letters.remove_prefix(name.size());
      addRecord(file, {withoutBlanks(name), {}, lines.number()});
    }
    filled[current] += std::ssize(letters) - std::ranges::count_if(letters, isBlank);
    if (filled[current] > columns) return false;
    file.stretches.push_back({current, line, letters});
  }
  return std::ranges::count(filled, columns) == count;
}

void readPhylip(Records& file) {
  Lines lines(file.text);
  while (lines.next() && withoutBlanks(lines.line()).empty()) {
  }
  std::string_view header = lines.line();
  const std::int64_t count = countIn(takeWord(header));
  file.columns = takeWord(header);
  checkCount(count);
  for (const bool strict : {false, true}) {
    for (const bool interleaved : {true, false}) {
      if (count > 0 && readPhylipAs(file, lines, count, {interleaved, strict})) return;
      file.records.clear();
      file.stretches.clear();
    }
  }
  refuseLine(lines.number(), "starts a PHYLIP alignment of ", counted(count, "sequence"), " and ",
             counted(countIn(file.columns), "column"), ", but the lines below do not hold that.");
}

}  // namespace

std::int32_t Records::lineAt(const char* place) const {
  Lines lines(text);
  while (lines.next() && lines.line().data() + lines.line().size() <= place) {
  }
  return lines.number();
}

Records readRecords(std::string_view text, SequenceFormat format) {
  Records file;
  file.text = text;
  file.format = format;
  switch (format) {
    case SequenceFormat::fasta:
      readFasta(file);
      break;
    case SequenceFormat::stockholm:
      readStockholm(file);
      break;
    case SequenceFormat::clustal:
      readClustal(file);
      break;
    case SequenceFormat::phylip:
      readPhylip(file);
      break;
  }
  if (file.records.empty()) throw InputError(Fault("bad-sequences"), "The file has no sequences.");
  return file;
}

std::string writeRecords(const Records& file, std::span<const RecordIndex> chosen) {
  std::vector<bool> isChosen(file.records.size());
  for (const RecordIndex record : chosen) isChosen[record] = true;
  std::string text;
  if (file.format == SequenceFormat::phylip) {
    text = concat(' ', std::to_string(std::ranges::count(isChosen, true)), ' ', file.columns, '\n');
  }
  for (const auto& [record, stretch, letters] : file.stretches) {
    if (record == shared || isChosen[record]) text += stretch;
  }
  if (!text.empty() && text.back() != '\n' && text.back() != '\r') text += '\n';
  return text;
}

}  // namespace phylodpp
