#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <ctime>
#include <map>
#include <random>

#include "core/base/error.hpp"
#include "core/table/join.hpp"
#include "core/table/legend.hpp"
#include "core/table/lineage_tree.hpp"
#include "core/table/name_matching.hpp"

using namespace phylodpp;
using Catch::Matchers::ContainsSubstring;
using Texts = std::vector<std::string>;

namespace {

std::shared_ptr<const Grid> gridOf(const std::vector<Texts>& rows) {
  auto grid = std::make_shared<Grid>();
  for (const Texts& row : rows) {
    std::string packed;
    for (const std::string& cell : row) (packed += cell) += '\0';
    packed.back() = '\r';
    grid->append(packed);
  }
  return grid;
}

Column columnOf(const Texts& cells) {
  return Column::ofTexts("x", cells, *inOrder(static_cast<std::int32_t>(cells.size())));
}

Texts textsOf(const Column& column) {
  Texts texts;
  for (TipIndex tip = 0; tip < column.tipCount(); ++tip) texts.emplace_back(column.text(tip));
  return texts;
}

TreeFile starOf(const Texts& names) {
  std::string newick;
  for (const std::string& name : names) newick += concat(newick.empty() ? "('" : ",'", name, '\'');
  return readTreeFile(newick + ");");
}

std::string spanOf(std::string_view text) {
  const std::optional<DateSpan> span = parseDate(text);
  return span ? isoDate(span->first) + ' ' + isoDate(span->last) : "none";
}

std::string byCLibrary(Day day, const char* format) {
  const std::time_t time = std::time_t{day} * 86400;
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), format, std::gmtime(&time));
  return text.data();
}

}  // namespace

TEST_CASE("a grid gives back ragged rows of any width, and their lines") {
  std::mt19937 random(1);
  std::vector<Texts> rows(300);
  for (Texts& row : rows) {
    row.resize(1 + random() % 30);
    for (std::string& cell : row) {
      if (random() % 3 == 0) continue;
      cell = concat('<', std::string(random() % 20, "a\t\n\xc3"[random() % 4]), '>');
    }
  }
  const auto grid = gridOf(rows);
  std::int32_t kept = 0;
  std::int32_t line = 1;
  for (const Texts& row : rows) {
    if (!std::ranges::all_of(row, &std::string::empty)) {
      REQUIRE(grid->line(kept) == line);
      for (std::int32_t at = 0; at < std::ssize(row); ++at)
        REQUIRE(grid->cell(kept, at) == row[at]);
      REQUIRE(grid->cell(kept++, static_cast<std::int32_t>(row.size())).empty());
    }
    for (const std::string& cell : row) line += static_cast<int>(std::ranges::count(cell, '\n'));
    ++line;
  }
  CHECK(grid->rowCount() == kept);
}

TEST_CASE("a join agrees with a map from names to rows") {
  std::mt19937 random(2);
  for (const int tips : {3, 40, 30'000}) {
    Texts names;
    std::vector<Texts> rows;
    std::map<std::string, std::string> expected;
    for (int tip = 0; tip < tips; ++tip) {
      names.push_back(concat("tip_", tip));
      if (tip > 1 && random() % 4 == 0) continue;
      const std::string value = random() % 9 == 0 ? "NA" : concat('v', random() % 50);
      rows.push_back({value, concat(random() % 2 == 0 ? "tip_" : "tip ", tip), "7"});
      expected[names.back()] = value;
    }
    rows.push_back({"v", "nobody", "7"});
    std::ranges::shuffle(rows, random);
    rows.insert(rows.begin(), {"value", "who", "count"});
    const TreeFile file = starOf(names);
    const JoinedTable joined = joinTable(TipTable(file), gridOf(rows));
    CHECK(joined.idColumn == "who");
    CHECK(joined.unmatched == Texts{"nobody"});

    const Column& column = joined.table.column("VALUE");
    Texts classes;
    for (TipIndex tip = 0; tip < tips; ++tip) {
      const std::string& value = expected[names[tip]];
      REQUIRE(column.text(tip) == value);
      REQUIRE(column.isMissing(tip) == (value.empty() || value == "NA"));
      if (column.isMissing(tip)) continue;
      if (std::ranges::find(classes, value) == classes.end()) classes.push_back(value);
      REQUIRE(classes.at(column.classOf(tip)) == value);
      REQUIRE(column.findClass(value) == column.classOf(tip));
    }
    CHECK(column.classCount() == std::ssize(classes));
  }
}

TEST_CASE("most of a column's cells decide its type") {
  CHECK(columnOf({"95%", "7.5 %", "NA"}).numbers()[1] == 7.5);
  CHECK(columnOf({"2019", "2020", "?"}).type() == ColumnType::number);
  CHECK(columnOf({"2019", "2020", "2020-06"}).type() == ColumnType::date);
  CHECK(columnOf({"300", "2020", "41", "2020-06-01"}).type() == ColumnType::number);
  CHECK(columnOf({"B.1.1", "1", "n/a", "B.1"}).type() == ColumnType::category);
  Texts names;
  for (int at = 0; at < 30; ++at) names.push_back(concat("EPI", at));
  CHECK(columnOf(names).type() == ColumnType::text);

  const Column strayed = columnOf({"1", "heavy", "3", "4", "heavy"});
  CHECK(std::isnan(strayed.numbers()[1]));
  CHECK(!strayed.isMissing(1));
  CHECK(strayed.notices() == Texts{"Column \"x\", tip 2: \"heavy\" is not a number, and counts as "
                                   "missing, here and for 1 other tip."});
  CHECK_THROWS_WITH(columnOf({"1", "a", "b"}).numbers(), ContainsSubstring("tip 2: \"a\" is not"));
}

TEST_CASE("dates are the days that they may stand for") {
  for (const char* day : {"2020-03-25", "2020/3/25", "25.03.2020", "03/25/2020", "25-Mar-2020",
                          "March 25, 2020", "2020-03-25T23:10:00Z", "20200325", "2020.231"}) {
    CHECK(spanOf(day) == "2020-03-25 2020-03-25");
  }
  for (const char* month : {"2020-02", "2020-02-XX", "2020-02-00", "Feb-2020", "02/2020"}) {
    CHECK(spanOf(month) == "2020-02-01 2020-02-29");
  }
  for (const char* year : {"2020", "2020-XX-XX", "2020-xx-15"}) {
    CHECK(spanOf(year) == "2020-01-01 2020-12-31");
  }
  for (const char* other : {"2021-02-29", "2020-13", "03/04/2020", "1/2/20", "44197", "B.1.1", "",
                            "2020-01-02-03", "12.5", "-2020"}) {
    CHECK(spanOf(other) == "none");
  }
}

TEST_CASE("periods agree with the C library's calendar") {
  for (Day day = -4000; day < 22'000; ++day) {
    const std::optional<DateSpan> span = parseDate(byCLibrary(day, "%Y-%m-%d"));
    REQUIRE(span == DateSpan{day, day});
    REQUIRE(periodName(*span, Period::week) == byCLibrary(day, "%G-W%V"));
    REQUIRE(periodName(*span, Period::month) == byCLibrary(day, "%Y-%m"));
    REQUIRE(dayOfDecimalYear(decimalYear(*span)) == span);
  }
  const Column dates = columnOf({"2020-06-XX", "2021", "NA", "2020-06-30", "2020-06-XX"});
  CHECK(textsOf(periodColumn(dates, Period::year)) == Texts{"2020", "2021", "", "2020", "2020"});
  CHECK(textsOf(periodColumn(dates, Period::week)) == Texts{"", "", "", "2020-W27", ""});
  CHECK(periodColumn(dates, Period::month).classCount() == 1);
}

TEST_CASE("the column settles whether the day comes first") {
  CHECK(isoDate(columnOf({"03/04/2020", "25/04/2020"}).dates()[0].first) == "2020-04-03");
  CHECK(isoDate(columnOf({"03/04/2020", "04/25/2020"}).dates()[0].first) == "2020-03-04");
  CHECK_THROWS_WITH(columnOf({"04/04/2020", "03/04/2020", "25-Mar-2020"}).dates(),
                    ContainsSubstring("tip 2: \"03/04/2020\" could be 2020-04-03 or 2020-03-04"));
  CHECK_THROWS_WITH(columnOf({"03/04/2020", "25/04/2020", "04/25/2020"}).dates(),
                    ContainsSubstring("both orders"));
}

TEST_CASE("names are cut into fields") {
  const TreeFile file = starOf({"A/Iowa/12/2020|EPI1|2020-03-01", "A/swine/Ohio/3/2019|2019", "x"});
  Texts notices;
  const auto columns = nameFieldColumns(file.tree, "/*/place//year|*|collection_date", notices);
  REQUIRE(columns.size() == 3);
  CHECK(textsOf(columnCalled(columns, "place")) == Texts{"Iowa", "Ohio", ""});
  CHECK(textsOf(columnCalled(columns, "year")) == Texts{"2020", "2019", ""});
  CHECK(textsOf(columnCalled(columns, "collection_date")) == Texts{"2020-03-01", "2019", ""});
  CHECK_THAT(notices.at(0), ContainsSubstring("1 name does not fit") && ContainsSubstring("\"x\""));
  CHECK(textsOf(nameFieldColumns(file.tree, "a|b|c", notices)[1]) == Texts{"EPI1", "", ""});
  for (const char* pattern : {"a|b|c|d", "strain", "a|*|*", "a|a|b", "||"}) {
    CHECK_THROWS_AS(nameFieldColumns(file.tree, pattern, notices), InputError);
  }
}

TEST_CASE("ranks come from clade labels, behind a table's own columns") {
  const TreeFile file = readTreeFile("(((a,b)'97:c__C; g__G',c)'100.0:p__P',(d,e)p__Q,f)d__B;");
  const TipTable ofTree(file);
  CHECK(textsOf(ofTree.column("phylum")) == Texts{"P", "P", "P", "Q", "Q", ""});
  CHECK(textsOf(ofTree.column("genus")) == Texts{"G", "G", "", "", "", ""});
  CHECK(ofTree.find("order") == nullptr);
  const TipTable table = joinTable(ofTree, gridOf({{"b", "k__K; p__Z; g__"}})).table;
  CHECK(textsOf(table.column("phylum")) == Texts{"", "Z", "", "", "", ""});
  CHECK(table.column("genus").text(0) == "G");
}

TEST_CASE("names match by a part only where that is the rule, and unambiguous") {
  const auto tipsOf = [](const Texts& tips, const Texts& names) {
    const TreeFile file = starOf(tips);
    const MatchedNames matched = matchNames(NameIndex(file.tree, file.names), names);
    return std::pair(matched.tips, matched.notices.size());
  };
  const auto found = [](std::vector<TipIndex> tips, std::size_t notices) {
    return std::pair(std::move(tips), notices);
  };
  const Texts gtdb = {"RS_GCF_1.1", "GB_GCA_2.1", "RS_GCF_3.1"};
  CHECK(tipsOf(gtdb, {"GCA_2.1", "GCF_3.1", "GCF_2.1"}) == found({1, 2}, 1));
  CHECK(tipsOf({"GCF_1.1", "GCA_2.1", "x"}, gtdb) == found({0, 1}, 1));
  CHECK(tipsOf({"a|E1|2020", "b|E2|2021"}, {"E2"}) == found({1}, 1));
  CHECK(tipsOf({"UK/a", "UK/b"}, {"hCoV-19/UK/b|E2|2021"}) == found({1}, 1));
  CHECK(tipsOf(gtdb, {"RS_GCF_1.1", "GCF_3.1"}) == found({0}, 0));
  CHECK(tipsOf({"RS_x", "GB_x", "RS_y"}, {"x"}) == found({}, 0));
  CHECK(tipsOf({"a", "b"}, {"a|b", "b|a"}) == found({}, 0));
  CHECK(tipsOf({"iso_1", "iso_2"}, {"1", "2"}) == found({}, 0));
  CHECK(tipsOf({"a|2020-01-01", "b|2020-01-02"}, {"2020-01-02"}) == found({}, 0));
}

TEST_CASE("in a tree of lineages, each tip's ancestors are its row's taxa") {
  std::mt19937 random(3);
  std::vector<Texts> rows;
  for (int row = 0; row < 500; ++row) {
    std::string lineage = concat("d__", row % 2);
    for (const char rank : {'p', 'c', 'g'}) {
      if (random() % 5 > 0) lineage += concat(';', rank, "__it's", random() % 3);
    }
    rows.push_back({concat('t', row), lineage});
  }
  const LineageTree read = readLineageTree(gridOf(rows));
  const Tree& tree = read.file.tree;
  REQUIRE(tree.tipCount() == 500);
  std::map<std::string, NodeId> cladeOfPath;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    std::string path;
    const NodeId parent = tree.parent(tree.tipNode(tip));
    for (NodeId node = parent; node != rootNode; node = tree.parent(node)) {
      path = concat(tree.label(node), path.empty() ? "" : ";", path);
    }
    REQUIRE(path == rows[std::stoi(std::string(tree.tipName(tip).substr(1)))][1]);
    REQUIRE(path == read.columns[0].text(tip));
    REQUIRE(cladeOfPath.try_emplace(path, parent).first->second == parent);
  }
}

TEST_CASE("a legend's label is true of every tip in its class") {
  std::mt19937 random(4);
  for (int round = 0; round < 400; ++round) {
    const double scale = std::pow(10, static_cast<int>(random() % 9) - 5);
    const double offset = std::array{0.0, -3 * scale, 2016.0}[round % 3];
    std::vector<double> values(1 + random() % 60);
    for (double& value : values) {
      const auto step =
          static_cast<double>(random() % 4 < round % 4U ? round % 5 * 10 : random() % 41);
      value = random() % 10 == 0 ? NAN : offset + scale * step / 7;
    }
    const auto most = static_cast<std::int32_t>(2 + random() % 19);
    const Legend legend = legendOf(Column::ofNumbers("x", values), most, most);
    REQUIRE(std::ssize(legend.labels) <= most);
    for (std::size_t tip = 0; tip < values.size(); ++tip) {
      REQUIRE((legend.classes[tip] == Legend::missing) == std::isnan(values[tip]));
      if (std::isnan(values[tip])) continue;
      const std::string& label = legend.labels.at(legend.classes[tip]);
      INFO(values[tip] << " in " << label);
      const std::size_t below = label.find("< ");
      if (below != std::string::npos) REQUIRE(values[tip] < std::stod(label.substr(below + 2)));
      if (label.starts_with("\u2265")) {
        REQUIRE(values[tip] >= std::stod(label.substr(4)));
      } else if (below != 0) {
        REQUIRE((below == std::string::npos ? values[tip] == std::stod(label)
                                            : values[tip] >= std::stod(label)));
      }
    }
    for (std::size_t at = 0; at < legend.labels.size(); ++at) {
      REQUIRE(legend.sizes[at] == std::ranges::count(legend.classes, at));
      REQUIRE(legend.sizes[at] > 0);
    }
  }
}
