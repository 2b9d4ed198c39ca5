#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/sequences/edits.hpp"
#include "core/sequences/identity.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

constexpr std::string_view bases = "ACGT";
constexpr std::string_view aminoAcids = "ACDEFGHIKLMNPQRSTVWY";

std::string mutated(Random& random, std::string text, double share, std::string_view letters) {
  for (char& letter : text) {
    if (random.uniform() < share) letter = letters[random.below(std::ssize(letters))];
  }
  return text;
}

std::string randomText(Random& random, std::size_t size, std::string_view letters = bases) {
  return mutated(random, std::string(size, ' '), 1, letters);
}

std::string fastaOf(const std::vector<std::string>& rows) {
  std::string text;
  for (std::size_t at = 0; at < rows.size(); ++at) text += concat(">s", at, '\n', rows[at], '\n');
  return text;
}

// Each descends from one of those before it, and some are cut short.
std::vector<std::string> family(Random& random, int count, bool aligned) {
  std::vector<std::string> rows{randomText(random, 200)};
  while (std::ssize(rows) < count) {
    rows.push_back(mutated(random, rows[random.below(std::ssize(rows))], 0.05, bases));
  }
  for (std::string& row : rows) {
    const std::size_t cut = random.coin() ? 1 : 1 + random.below(90);
    row.replace(random.coin() ? 0 : row.size() - cut, cut, aligned ? cut : 0, '-');
  }
  return rows;
}

int naiveEdits(Letters part, Letters whole) {
  std::vector<int> row(whole.size() + 1);
  for (const Letter letter : part) {
    std::vector<int> next{row[0] + 1};
    for (std::size_t at = 0; at < whole.size(); ++at) {
      const int replace = isKnown(letter) && letter != whole[at] ? 1 : 0;
      next.push_back(std::min({row[at] + replace, row[at + 1] + 1, next.back() + 1}));
    }
    row = next;
  }
  return std::ranges::min(row);
}

float estimate(const SequenceFile& file, RecordIndex one, RecordIndex other) {
  float distance = 0;
  file.distances().measure(one, {&other, 1}, &distance);
  return distance;
}

double onTree(const SequenceFile& file, RecordIndex one, RecordIndex other) {
  const auto& [tree, records, distinct] = file.guide();
  const auto nodeOf = [&](RecordIndex record) {
    return tree.tipNode(std::ranges::find(records, record) - records.begin());
  };
  return testing::naiveDistance(tree, nodeOf(one), nodeOf(other));
}

}  // namespace

TEST_CASE("every format gives the same sequences, and a part of it reads back") {
  const std::vector<std::pair<SequenceFormat, std::string>> files{
      {SequenceFormat::fasta, ">a one\r\nACGT-A\r\nCGTT\r\n>b\nACGTTACG-T\n\n>c\nacgattcgat"},
      {SequenceFormat::fasta,
       "#A3M\n>ss_pred\nCCCCHHHHCC\n>a\nACGT-AggCGTT\n>b\nACGTTACG-Tt\n>c\nACGATTCGAT\n"},
      {SequenceFormat::fasta, ">a\rACGT.ACGTT\r>b\rACGTTACG.T\r>c\rACGATTCGAT\r"},
      {SequenceFormat::stockholm,
       "# STOCKHOLM 1.0\n#=GF SQ 3\n#=GS b DE dropped\n\na ACGT.A\nb ACGTTA\n#=GR b SS dropped\n"
       "c ACGATT\n#=GC RF xxxxxx\n\na CGTT\nb CG-T\nc CGAT\n//\n"},
      {SequenceFormat::clustal,
       "CLUSTAL W (1.83)\n\na  ACGT-A 5\nb  ACGTTA 6\nc  ACGATT 6\n   ***\n\na  CGTT\nb  CG-T\nc  "
       "CGAT\n"},
      {SequenceFormat::phylip, " 3 10\na ACGT-A\nb ACG TTA\nc ACGATT\n\nCGTT\nCG-T\nCGAT\n"},
      {SequenceFormat::phylip, "3 10\na ACGT-A\nCGTT\nb ACGTTA\nCG-T\nc ACGATT\nCGAT\n"},
      {SequenceFormat::phylip,
       "3 10\na         ACGT-ACGTT\nb and moreACGTTACG-T\nc         ACGATTCGAT\n"}};
  const auto spelled = [](const SequenceFile& file) {
    std::string text;
    for (RecordIndex record = 0; record < file.records().count(); ++record) {
      text += file.records().records[record].name[0];
      for (const Letter letter : file.sequences().letters(record)) {
        text += isKnown(letter) ? bases[letter] : '-';
      }
    }
    return text;
  };
  for (const auto& [format, text] : files) {
    CAPTURE(text);
    const SequenceFile file(text, format);
    CHECK(file.sequences().isAligned());
    CHECK(spelled(file) == "aACGT-ACGTTbACGTTACG-TcACGATTCGAT");
    const std::string part = writeRecords(file.records(), std::vector{2, 0});
    CHECK(spelled(SequenceFile(part, format)) == "aACGT-ACGTTcACGATTCGAT");
    CHECK_THAT(part, !ContainsSubstring("dropped") && !ContainsSubstring("SQ"));
  }
}

TEST_CASE("faults in sequences are named with their line") {
  const auto read = [](const char* text, SequenceFormat format = SequenceFormat::fasta) {
    return SequenceFile(text, format).tipCount();
  };
  CHECK_THROWS_WITH(read(">a\nACGT\n>b\nAC\nG(T\n"), ContainsSubstring("Line 5 has \"(\""));
  CHECK_THROWS_WITH(read(">a\n--\n>b\nNN\n"), ContainsSubstring("No sequence has a letter"));
  CHECK_THROWS_WITH(read("3 4\na ACGT\nb ACGT\n", SequenceFormat::phylip),
                    ContainsSubstring("of 3 sequences and 4 columns"));
  CHECK_THROWS_WITH(read("CLUSTAL\n\na ACGT\nb ACG\n", SequenceFormat::clustal),
                    ContainsSubstring("\"b\" on line 4 has 3 columns"));
  CHECK_THROWS_WITH(read("# STOCKHOLM 1.0\na ACGT\n", SequenceFormat::stockholm),
                    ContainsSubstring("cut short"));
  CHECK(read(">a\nACGT\n>empty\n>b\nACGA\n") == 2);
}

TEST_CASE("the content tells the alphabet, and whether equal lengths are an alignment") {
  Random random(1);
  const auto read = [](const std::vector<std::string>& rows) {
    const std::string text = fastaOf(rows);
    return Sequences(readRecords(text, SequenceFormat::fasta));
  };
  CHECK(read({randomText(random, 90, "ACGU")}).alphabet() == Alphabet::rna);
  CHECK(read({randomText(random, 90, "ACGTACGTACGTNNNNNNNNR")}).alphabet() == Alphabet::dna);
  CHECK(read({randomText(random, 30, aminoAcids)}).alphabet() == Alphabet::protein);
  const std::string gene = randomText(random, 300);
  CHECK(read({gene, mutated(random, gene, 0.3, bases), randomText(random, 300)}).isAligned());
  CHECK_FALSE(read({gene.substr(0, 250), gene.substr(3, 250)}).isAligned());
}

TEST_CASE("distances between aligned bases are those of Jukes and Cantor") {
  Random random(2);
  for (const std::size_t size : {61, 128, 333}) {
    const std::string gene = randomText(random, size);
    std::vector<std::string> rows;
    while (rows.size() < 8) rows.push_back(mutated(random, gene, 0.2, "ACGTACGT-N"));
    const SequenceFile file(fastaOf(rows), SequenceFormat::fasta);
    for (RecordIndex other = 0; other < 8; ++other) {
      double columns = 0;
      double differing = 0;
      for (std::size_t at = 0; at < size; ++at) {
        if (bases.find(rows[0][at]) > 3 || bases.find(rows[other][at]) > 3) continue;
        columns += 1;
        differing += rows[0][at] != rows[other][at] ? 1 : 0;
      }
      CHECK_THAT(estimate(file, 0, other),
                 WithinAbs(-0.75 * std::log(1 - differing / columns / 0.75), 1e-4));
    }
  }
}

TEST_CASE("k-mers estimate the changes between unaligned sequences") {
  Random random(3);
  for (const std::string_view letters : {bases, aminoAcids}) {
    const std::string gene = randomText(random, 3000, letters);
    const SequenceFile file(fastaOf({gene, mutated(random, gene, 0.1, letters).substr(7),
                                     gene.substr(500, 700), randomText(random, 2900, letters)}),
                            SequenceFormat::fasta);
    CHECK_THAT(estimate(file, 0, 1), WithinAbs(0.105 * (1 - 1.0 / letters.size()), 0.02));
    CHECK(estimate(file, 0, 2) == 0);
    CHECK(estimate(file, 0, 3) > 0.6);
  }
}

TEST_CASE("copies are joined first; fragments and strangers do not pass as close") {
  Random random(4);
  const std::string gene = randomText(random, 200);
  const std::string gap(100, '-');
  const auto left = [&] { return mutated(random, gene, 0.02, bases).substr(0, 100) + gap; };
  const auto right = [&] { return gap + mutated(random, gene, 0.02, bases).substr(100); };
  const std::string copied = left();
  const SequenceFile file(
      fastaOf({copied, right(), left(), right(), copied, randomText(random, 100) + gap}),
      SequenceFormat::fasta);
  CHECK(file.guide().distinct == 5);
  CHECK(onTree(file, 0, 4) == 0);
  CHECK(onTree(file, 0, 2) < 0.1);
  CHECK(onTree(file, 1, 3) < 0.1);
  CHECK(onTree(file, 0, 1) > 1);
  CHECK(onTree(file, 0, 5) > 1);
  CHECK(identityOf(file.sequences(), 0, 1) == 0);
}

TEST_CASE("edits agree with the full table") {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Letter> part(1 + random.below(200));
    std::vector<Letter> whole(random.below(250));
    for (auto* letters : {&part, &whole}) {
      for (Letter& letter : *letters) letter = random.below(30) ? random.below(2) : unknownLetter;
    }
    CHECK(editsToFit(part, whole) == naiveEdits(part, whole));
  }
}

TEST_CASE("a cover by identity holds on the sequences, and honours the tips' roles") {
  Random random(6);
  for (const bool aligned : {true, false}) {
    const SequenceFile file(fastaOf(family(random, 90, aligned)), SequenceFormat::fasta);
    REQUIRE(file.sequences().isAligned() == aligned);
    const auto between = [&](TipIndex one, TipIndex other) {
      return identityOf(file.sequences(), file.recordOf(one), file.recordOf(other));
    };
    CoverRoles roles{{3, 40}, {}, {}};
    for (TipIndex tip = 0; tip < 90; ++tip) {
      if (tip % 7 != 0) roles.eligible.push_back(tip);
    }
    for (const double wanted : {0.8, 0.93}) {
      roles.counted.clear();
      for (TipIndex tip = 10; tip < 90; ++tip) {
        const auto covers = [&](TipIndex other) { return between(tip, other) >= wanted; };
        if (std::ranges::any_of(roles.eligible, covers)) roles.counted.push_back(tip);
      }
      const std::vector<TipIndex> picks = coverByIdentity(file, roles, wanted);
      CHECK(picks.size() < 60);
      CHECK(std::ranges::includes(picks, roles.kept));
      CHECK(std::ranges::includes(roles.eligible, picks));
      const Identities found = identitiesToPicks(file, picks, wanted);
      for (const TipIndex tip : roles.counted) {
        CHECK(std::ranges::binary_search(picks, found.picks[tip]));
        CHECK(found.identities[tip] == between(tip, found.picks[tip]));
        CHECK(found.identities[tip] >= wanted);
      }
    }
    CHECK_THROWS_WITH(coverByIdentity(file, {{}, {0}, {89}}, 1),
                      ContainsSubstring("cannot be covered"));
  }
}
