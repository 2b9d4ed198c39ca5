#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <map>

#include "core/tree/clade_labels.hpp"
#include "core/tree/name_index.hpp"
#include "core/tree/spelling.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string randomWord(Random& random, std::string_view letters, std::size_t size) {
  std::string word;
  while (word.size() < size) word += letters[random.below(letters.size())];
  return word;
}

Tree starOf(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "('" : ",'") + name + "'";
  return parse(text + ");");
}

std::size_t naiveEdits(std::string_view first, std::string_view second) {
  std::vector<std::vector<std::size_t>> table(first.size() + 1,
                                              std::vector<std::size_t>(second.size() + 1));
  for (std::size_t i = 0; i <= first.size(); ++i) {
    for (std::size_t j = 0; j <= second.size(); ++j) {
      table[i][j] = i == 0 || j == 0
                        ? i + j
                        : std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                                    table[i - 1][j - 1] + (first[i - 1] == second[j - 1] ? 0 : 1)});
    }
  }
  return table.back().back();
}

}  // namespace

TEST_CASE("names: exactly the shared and empty ones are numbered, and each matches back") {
  Random random(3);
  for (int round = 0; round < 400; ++round) {
    std::vector<std::string> names(round == 0 ? 20'000 : 1 + random.below(30));
    std::map<std::string, int> counts;
    for (std::string& name : names) {
      name = randomWord(random, "a_ #12", round == 0 ? 6 + random.below(14) : random.below(4));
      ++counts[name];
    }
    const Tree tree = starOf(names);
    const DistinctNames distinct(tree);
    const NameIndex index(tree, distinct);
    for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
      const std::string name = distinct.of(tree, tip);
      REQUIRE((name == names[tip]) == (counts[names[tip]] == 1 && !names[tip].empty()));
      REQUIRE(index.find(name) == std::vector{tip});
      if (!names[tip].empty()) REQUIRE(std::ssize(index.find(names[tip])) == counts[names[tip]]);
    }
  }
}

TEST_CASE("names: space and underscore are equal only where that is unambiguous") {
  const Tree tree = starOf({"a_b c", "a b_c", "x_y", "x_y", "=z"});
  const DistinctNames distinct(tree);
  const NameIndex index(tree, distinct);
  CHECK(index.find("a b_c") == std::vector{1});
  CHECK(index.find("a b c").empty());
  CHECK(index.find("x y") == std::vector{2, 3});
  CHECK(index.find("X_Y").empty());
  CHECK(index.find("\"x y\"") == std::vector{2, 3});
  CHECK(index.find("'=z") == std::vector{4});
}

TEST_CASE("names: near misses are the labels within two edits") {
  Random random(4);
  for (int round = 0; round < 5000; ++round) {
    const std::string label = randomWord(random, "ab", 1 + random.below(9));
    const std::string name = randomWord(random, "ab", random.below(9));
    const Tree tree = starOf({label});
    INFO(name << " " << label);
    const bool near = naiveEdits(name, label) <= std::min<std::size_t>(2, name.size() / 3);
    REQUIRE(nearMisses(tree, tree.tips(), name).size() == (near ? 1 : 0));
  }
  const Tree tree = starOf({"MT1679|A/Town|2020", "MT16790|B"});
  CHECK(nearMisses(tree, tree.tips(), "mt1679") == std::vector<std::string>{"MT1679|A/Town|2020"});
}

TEST_CASE("names: a clade is found by its label, or the choice is spelled out") {
  const Tree tree =
      parse("((((A,B)Vela)Vela,(C)Morus)Birds,((D,E)Morus)'97:f__Moraceae; g__Two words');");
  CHECK(findClade(tree, "Vela") == 2);
  CHECK(findClade(tree, "g__Two_words") == 8);
  CHECK(findClade(tree, "Moraceae") == 8);
  CHECK(findClade(tree, "Morus#9") == 9);
  CHECK_THROWS_WITH(findClade(tree, "Morus"), ContainsSubstring("\"Morus#6\" (1 tip in Birds)"));
  CHECK_THROWS_WITH(findClade(tree, "birds"), ContainsSubstring("Did you mean \"Birds\"?"));
}
