#include "wasm/bindings/convert.hpp"

#include "core/base/error.hpp"
#include "core/sequences/identity.hpp"

namespace phylodpp::bindings {
namespace {

void checkPlaces(std::span<const std::int32_t> places, std::int32_t count) {
  for (const std::int32_t place : places) {
    if (place < 0 || place >= count) throw InputError("There is no tip number ", place, '.');
  }
}

std::unique_ptr<SequenceFile> readSequences(const Bytes& text, std::int32_t format,
                                            const ProgressCallback& onProgress) {
  return std::make_unique<SequenceFile>(textOf(text), static_cast<SequenceFormat>(format),
                                        progressOf(onProgress));
}

struct SequenceInfo {
  TipIndex tips;
  std::int32_t distinct;
  std::string alphabet;
  // 0 where the sequences are aligned.
  std::int32_t kmerLength;
  bool isA3m;
  std::vector<std::string> notices;
};

SequenceInfo infoOf(const SequenceFile& file) {
  const Sequences& sequences = file.sequences();
  constexpr std::array alphabets{"DNA", "RNA", "protein"};
  return {file.tipCount(),
          file.guide().distinct,
          alphabets[static_cast<std::size_t>(sequences.alphabet())],
          sequences.isAligned() ? 0 : kmerLength(sequences),
          sequences.isA3m(),
          file.notices()};
}

Bytes newickOf(const SequenceFile& file) { return bytesOf(file.newick()); }

Bytes recordsOfTips(const SequenceFile& file, const std::vector<TipIndex>& tips) {
  checkPlaces(tips, file.tipCount());
  return bytesOf(writeRecords(file.records(), file.recordsOf(tips)));
}

Identities identitiesOf(const SequenceFile& file, const std::vector<TipIndex>& picks,
                        double wanted) {
  checkPlaces(picks, file.tipCount());
  return identitiesToPicks(file, picks, wanted);
}

std::vector<TipIndex> cover(const SequenceFile& file, const CoverRoles& roles, double identity,
                            const ProgressCallback& onProgress) {
  for (const auto* tips : {&roles.kept, &roles.eligible, &roles.counted}) {
    checkPlaces(*tips, file.tipCount());
  }
  return coverByIdentity(file, roles, identity, progressOf(onProgress));
}

// FASTA whose headers name species. Its letters are not read.
class Fasta {
 public:
  explicit Fasta(const Bytes& text)
      : text_(textOf(text)), file_(readRecords(text_, SequenceFormat::fasta)) {}

  std::vector<std::string> names() const { return each(&Records::Record::name); }
  std::vector<std::string> headers() const { return each(&Records::Record::header); }

  Bytes write(const std::vector<RecordIndex>& chosen) const {
    checkPlaces(chosen, file_.count());
    return bytesOf(writeRecords(file_, chosen));
  }

 private:
  std::vector<std::string> each(std::string_view Records::Record::* part) const {
    std::vector<std::string> parts;
    parts.reserve(file_.records.size());
    for (const Records::Record& record : file_.records) parts.emplace_back(record.*part);
    return parts;
  }

  std::string text_;
  Records file_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(sequences) {
  using namespace emscripten;
  value_object<SequenceInfo>("SequenceInfo")
      .field("tips", &SequenceInfo::tips)
      .field("distinct", &SequenceInfo::distinct)
      .field("alphabet", &SequenceInfo::alphabet)
      .field("kmerLength", &SequenceInfo::kmerLength)
      .field("isA3m", &SequenceInfo::isA3m)
      .field("notices", &SequenceInfo::notices);
  value_object<Identities>("Identities")
      .field("pick", &Identities::picks)
      .field("identity", &Identities::identities);
  value_object<CoverRoles>("CoverRoles")
      .field("kept", &CoverRoles::kept)
      .field("eligible", &CoverRoles::eligible)
      .field("counted", &CoverRoles::counted);
  class_<SequenceFile>("SequenceFile")
      .constructor(&readSequences)
      .function("info", &infoOf)
      .function("newick", &newickOf)
      .function("records", &recordsOfTips)
      .function("identities", &identitiesOf)
      .function("cover", &cover);
  class_<Fasta>("Fasta")
      .constructor<const Bytes&>()
      .function("names", &Fasta::names)
      .function("headers", &Fasta::headers)
      .function("write", &Fasta::write);
}

}  // namespace phylodpp::bindings
