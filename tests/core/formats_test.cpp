#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/formats/newick_writer.hpp"
#include "core/formats/nexus_writer.hpp"
#include "core/formats/tree_file.hpp"
#include "core/tree/tree_builder.hpp"
#include "tests/core/support/same_tree.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string awkwardName(Random& random) {
  static const std::vector<std::string> parts{
      "a", "1", "2", "0", " ", "_",  "'",  "\"", "(", ")",  "[",   "]",  "[&",  ",",   ":",
      ";", "=", "#", "{", "}", "\t", "\\", "é",  ".", "e5", "#H1", "样", "end", "\x01"};
  std::string name;
  for (auto size = random.below(4); size > 0; --size) name += parts[random.below(parts.size())];
  return name;
}

// Whole and missing lengths beside numeric names are what could pass for decimal commas.
Tree awkwardTree(Random& random) {
  const Tree shape = randomTree(random, 2 + static_cast<int>(random.below(9)), Lengths::none);
  const std::vector<double> lengths{0, 1, 12, -3, 0.1 + 0.2, 1e-300, 1e22, 5e-324};
  const bool numeric = random.below(3) == 0;
  TreeBuilder builder;
  for (NodeId node = rootNode; node < shape.nodeCount(); ++node) {
    while (builder.openCount() > shape.depth(node)) builder.close();
    builder.open();
    builder.setLabel(numeric ? std::to_string(random.below(12)) : awkwardName(random));
    if (random.below(3) > 0) builder.setLength(lengths[random.below(lengths.size())]);
  }
  return std::move(builder).finish();
}

std::string reread(const std::string& text, const TreeChoice& choice = {}) {
  return writeNewick(readTreeFile(text, choice).tree);
}

std::string nexusWith(const std::string& commands) { return "#NEXUS\nbegin trees;\n" + commands; }

}  // namespace

TEST_CASE("formats: writing then reading is the identity, for any names") {
  Random random(5);
  for (int round = 0; round < 3000; ++round) {
    const Tree tree = awkwardTree(random);
    INFO(writeNewick(tree));
    REQUIRE(sameTree(tree, readTreeFile(writeNewick(tree)).tree));
    const std::string nexus = writeNexus(tree, tipNamesOf(tree), tree.tips().first(round % 3));
    REQUIRE(sameTree(tree, readTreeFile(nexus).tree));
  }
}

TEST_CASE("formats: lengths are rounded as strtod rounds them") {
  Random random(6);
  for (int round = 0; round < 20'000; ++round) {
    std::string number;
    for (int size = 1 + random.below(22); size > 0; --size)
      number += "0123456789"[random.below(10)];
    if (round % 4 > 0) number.insert(random.below(std::ssize(number) + 1), ".");
    INFO(number);
    REQUIRE(parse("(A:" + number + ",B);").writtenLength(1) == std::stod(number));
  }
}

TEST_CASE("formats: any tree of a file can be chosen, and all can be visited") {
  const std::string text = nexusWith(
      "translate 1 A, 2 'B b';\ntree * one = (1,2);\nutree 'a = (b' [&x=1] = [&U] (2,1);\nend;\n"
      "begin mrbayes; tree t = (x,y); end;\nbegin trees; translate 1 C 2; tree t=(C,D); end;");
  CHECK_THROWS_WITH(reread(text, {4, ""}), ContainsSubstring("the file holds 3 trees"));
  CHECK(reread(text, {2, ""}) == "('B b',A);\n");
  std::string all;
  CHECK(forEachTree(text, [&](Tree&& tree) { all += writeNewick(tree); }).treeCount == 3);
  CHECK(all == "(A,'B b');\n('B b',A);\n(C,D);\n");
}

TEST_CASE("formats: a run cut at any byte gives its finished trees") {
  const std::string first = nexusWith("translate 1 A, 2 B;\ntree a = (1:1,2:2);\n");
  const std::string second = "tree 'b' [&lnP=-1] = [&R] (2[&x=\"y\"]:1.5e-3,1:2";
  for (std::size_t size = 0; size <= second.size(); ++size) {
    const TreeFile file = readTreeFile(first + second.substr(0, size));
    REQUIRE(file.treeCount == 1);
    REQUIRE(writeNewick(file.tree) == "(A:1,B:2);\n");
  }
  CHECK_THAT(readTreeFile(first + second).notices.at(0), ContainsSubstring("ends early"));
}

TEST_CASE("formats: numbers in a NEXUS tree stand for taxa") {
  const std::string taxa = "#nexus begin taxa; taxlabels A 'B c' 1; end; begin trees;";
  CHECK(reread(taxa + "tree t = (2,1,A);") == "('B c',1,A);\n");
  CHECK(reread(nexusWith("translate\n1 Vela rubra\n2 B(x)\n;tree t = (2,1);")) ==
        "('B(x)','Vela rubra');\n");
  CHECK_THROWS_WITH(reread(nexusWith("translate 1 A, 2 B; tree t = (1,3);")),
                    ContainsSubstring("\"3\" is not in the TRANSLATE table, at line 3"));
  CHECK_THROWS_WITH(reread(nexusWith("translate 1 A, 1 B; tree t = (1,1);")),
                    ContainsSubstring("two names for \"1\""));
}

TEST_CASE("formats: decimal commas are refused, and numeric names are not") {
  for (const char* text : {"(A:1,5,B:2);", "(A:1,5E-3,B:2);", "(A:1,5[&x=1],B:2);",
                           "(A:1,B:2):0,0;", "((A:0.1,B:0.2)0,95:0.3,C:1.5);"}) {
    CHECK_THROWS_WITH(reread(text), ContainsSubstring("decimal comma"));
  }
  CHECK(reread("((1:1,2[&x=1]:2)90:1,3:1);") == "((1:1,2:2)90:1,3:1);\n");
  CHECK(reread("((1,2)90,3);") == "((1,2)90,3);\n");
}

TEST_CASE("formats: a stray quote in an annotation swallows no tip") {
  CHECK(reread("(A[&n=\"x],B[&n=\"y\"],C);") == "(A,B,C);\n");
}

TEST_CASE("formats: faults are named with their place") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"(A,B)\n(C,D)", "semicolon is missing after the tree, at line 2 column 1"},
      {"(A,B);\n(C,D));\n(E,F);", "unmatched closing parenthesis, at line 2 column 6"},
      {"(A,B);\n(C,D));", "unmatched closing parenthesis, at line 2 column 6"},
      {"(A,B); C", "text after the tree"},
      {"(A,'B);", "quoted name opens and never closes, at line 1 column 4"},
      {"(A[x,B);", "never closes, at line 1 column 3"},
      {"(A:none,B:1);", "not a number"},
      {"(A:1:2,B:1);", "needs quotes"},
      {"(A:1e999,B:1);", "too large"},
      {"(Vela (x) a,B);", "needs quotes"},
      {"(S\xe3o,B);", "\"S?o\" is not UTF-8 text, at line 1 column 3"},
      {"(A\xed\xa0\x80,B);", "not UTF-8"},
      {std::string("(\0A\0", 4), "UTF-16"}};
  for (const auto& [text, message] : cases)
    CHECK_THROWS_WITH(reread(text), ContainsSubstring(message));
}
