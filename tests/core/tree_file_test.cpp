// Which tree a file gives, and what its tips and clades are called.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/formats/fingerprint.hpp"
#include "core/formats/newick_writer.hpp"
#include "core/formats/nexus_writer.hpp"
#include "core/formats/tree_file.hpp"
#include "core/tree/clade_labels.hpp"
#include "core/tree/prune.hpp"
#include "tests/core/support/same_tree.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string reread(const std::string& text) {
  std::string newick = writeNewick(readTreeFile(text).tree);
  newick.resize(newick.size() - 2);
  return newick;
}

std::string nexus(const std::string& blocks, const std::string& treeCommands) {
  return "#NEXUS\n" + blocks + "\nbegin trees;\n" + treeCommands + "\nend;";
}

std::string taxa(const std::string& title, const std::string& names) {
  return "begin taxa; title " + title + "; taxlabels " + names + "; end;";
}

std::string data(const std::string& format, const std::string& rows) {
  return "begin data; dimensions ntax = 2 NCHAR=4; format " + format + "; matrix\n" + rows +
         "\n; end;";
}

}  // namespace

TEST_CASE("tree file: numbers refer to the linked block of taxa") {
  const std::string both = taxa("'My hosts'", "H1 H2") + taxa("Lice", "L1 L2");
  const std::string tree = "tree t = (2,1);";
  CHECK(reread(nexus(both, "LINK Taxa = my_hosts;" + tree)) == "(H2,H1)");
  CHECK(reread(nexus(both, "link characters=x taxa=Lice;" + tree)) == "(L2,L1)");
  CHECK_THROWS_WITH(reread(nexus(both, tree)),
                    ContainsSubstring("either of two blocks of taxa, at line 4"));
  CHECK_THROWS_WITH(reread(nexus(both, "link\u00a0taxa=Lice;" + tree)),
                    ContainsSubstring("no-break space, at line 4"));
  CHECK(reread(nexus(both, "tree t = (H1,H2);")) == "(H1,H2)");
  CHECK(reread(nexus(taxa("a", "A B") + taxa("b", "A B"), tree)) == "(B,A)");

  const std::string inTurn =
      nexus(taxa("a", "A B"), tree) + nexus(taxa("c", "C D"), tree).substr(6);
  CHECK(writeNewick(readTreeFile(inTurn, {2, ""}).tree) == "(D,C);\n");
  CHECK(readTreeFile(inTurn).onceMisread.empty());
  CHECK(!readTreeFile(nexus(both, "link taxa='My hosts';" + tree)).onceMisread.empty());
}

TEST_CASE("tree file: numbers refer to the rows of a matrix") {
  const std::string tree = "tree t = (2,1);";
  for (const std::string& block :
       {data("datatype=dna", "A ACGT\n'B b' ACGT"), data("", "A\nAC\nGT [x] 'B b' A C G T"),
        data("symbols=\"0 1\"", "A 0{01}(0 1)1\n'B b' 0[note]011"),
        data("interleave", "A AC [a\nnote] \n'B b' AC\n\nA GT\n'B b' GT"),
        data("interleave=no", "A AC\nGT\n'B b' AC\nGT"),
        data("datatype=continuous", "A 0.5 1 -2 3\n'B b' 10 20 30 4e-1")}) {
    INFO(block);
    CHECK(reread(nexus(block, tree)) == "('B b',A)");
  }
  CHECK(reread(nexus(data("", "2 ACGT\n1 ACGT"), tree)) == "(2,1)");
  CHECK(reread(nexus(taxa("t", "B A") + data("", "A ACGT\nB ACGT"), tree)) == "(A,B)");
  for (const std::string& block : {data("", "A ACG\nB ACG"), data("transpose", "c AA\nd CC")}) {
    CHECK_THROWS_WITH(reread(nexus(block, tree)), ContainsSubstring("MATRIX that cannot be read"));
    CHECK(reread(nexus(block, "tree t = (A,B);")) == "(A,B)");
  }
}

TEST_CASE("tree file: TRANSLATE may be partial, and its keys in any case") {
  const std::string list = taxa("t", "Homo Pan A");
  CHECK(reread(nexus(list, "translate h Homo; tree t = (H,2,3);")) == "(Homo,Pan,A)");
  CHECK(reread(nexus(list, "translate 1 Homo; tree t = (1,2,3);")) == "(Homo,Pan,A)");
  CHECK(reread(nexus(list, "translate a Homo; tree t = (a,Pan,A);")) == "(Homo,Pan,A)");
  CHECK_THROWS_WITH(reread(nexus(list, "translate 1 Pan; tree t = (1,2,3);")),
                    ContainsSubstring("\"2\" is not in the TRANSLATE table"));
  CHECK_THROWS_WITH(reread(nexus("", "translate ab X, AB Y; tree t = (Ab,AB);")),
                    ContainsSubstring("fits two keys"));
}

TEST_CASE("tree file: the default is the starred tree, or a log's last, or the first") {
  const auto defaultOf = [](const std::vector<std::string>& names, const std::string& end = "") {
    std::string text = "#NEXUS begin trees;";
    for (const std::string& name : names) text += "tree " + name + " = [&U] (A,B);\n";
    return readTreeFile(text + end).number;
  };
  CHECK(defaultOf({"a", "b", "c"}) == 1);
  CHECK(defaultOf({"a", "* b", "c"}) == 2);
  CHECK(defaultOf({"a", "b", "*c"}) == 3);
  CHECK(defaultOf({"* a", "* b"}) == 1);
  CHECK(defaultOf({"STATE_0", "STATE_10 [&lnP=-1]"}, "tree STATE_20 = (A,") == 2);
  CHECK(defaultOf({"gen.0", "gen.10", "gen.20"}) == 3);
  CHECK(defaultOf({"* rep.1", "* rep.100"}) == 2);
  CHECK(defaultOf({"con_50_majrule", "gen.10"}) == 1);

  const std::string log = "Iteration\tpsi\tPrior\n0\t(A,B);\t1\n1\t[&R](B,A);\t2\r\n2\t(A";
  const TreeFile file = readTreeFile(log);
  CHECK(writeNewick(file.tree) == "(A,B);\n");
  CHECK_THAT(file.notices.at(1), ContainsSubstring("Its latest is tree 2"));
  CHECK_THAT(file.notices.at(2), ContainsSubstring("ends early"));
  CHECK(writeNewick(readTreeFile(log, {2, ""}).tree) == "(B,A);\n");
  CHECK_THROWS_WITH(reread("Iteration\ta\tb\n0\t(A,B);\t(B,A);\n"),
                    ContainsSubstring("second column of trees, at line 2"));
  CHECK_THROWS_WITH(reread("Iteration\tPrior\n0\t1\n"), ContainsSubstring("log holds no tree"));
}

TEST_CASE("tree file: a hybrid keeps one parent, and other names with # stay") {
  CHECK(reread("((A,(B)x#H1:1::0.7),(x#H1:2::0.3,C));") == "((A,(B)x:1),(C))");
  CHECK(reread("((#LGT1,#H2),(A)#LGT1,B#H2);") == "((A),B)");
  CHECK(reread("(run_1#1,run_2#1,a#H1,b#H1,#R2);") == "(run_1#1,run_2#1,'a#H1','b#H1','#R2')");
  CHECK(reread("('#H1',(A)'#H1');") == "('#H1',(A)'#H1')");
  const TreeFile file = readTreeFile("(#H1[&x=0],(A[&x=1])#H1,B[&x=2]);");
  CHECK(file.annotations.table().cellTips == std::vector<TipIndex>{0, 1});
  CHECK(file.annotations.table().cellValues == std::string{'1', '\0', '2', '\0'});
  CHECK_THAT(file.notices.at(0), ContainsSubstring("network with 1 hybrid node"));
  CHECK_THROWS_WITH(reread("(#H1)#H1;"), ContainsSubstring("no tips"));
}

TEST_CASE("tree file: annotations name clades, and leave the fingerprint alone") {
  const std::string text =
      "[&R]((A[&name=no],B)95:1[&&NHX:S=Velidae],(C,D)[&label=7,!name=\"x, "
      "y\"],(E,F)N3[&label=8]);";
  const Tree tree = readTreeFile(text).tree;
  CHECK(fingerprint(tree) == fingerprint(readTreeFile("((A,B)95:1,(C,D),(E,F)N3);").tree));
  CHECK(tree.label(1) == "Velidae");
  CHECK(tree.label(2) == "A");
  CHECK(findClade(tree, "Velidae") == 1);
  CHECK(findClade(tree, "95") == 1);
  CHECK(findClade(tree, "x, y") == 4);
  CHECK(writeNewick(tree) == "((A,B)95:1,(C,D)'x, y',(E,F)N3);\n");
  CHECK(sameTree(tree, readTreeFile(writeNexus(tree, tipNamesOf(tree))).tree));
  const Tree clade = readTreeFile(text, {0, "Velidae"}).tree;
  CHECK(fingerprint(clade) == fingerprint(readTreeFile("(A,B)95;").tree));
  CHECK(writeNewick(readTreeFile(text, {0, "", 7}).tree) == "(E,F)N3;\n");
}

TEST_CASE("tree file: dates are given only where every node has one") {
  const std::string text = "((A[&date=2],B[&date=3.5])x[&date=1],C[&date=2020-01])[&date=0];";
  CHECK(readTreeFile(text).nodeDates.empty());
  CHECK(readTreeFile(text, {0, "x"}).nodeDates == std::vector<double>{1, 2, 3.5});
}

TEST_CASE("tree file: NaN and NA are missing lengths, and pruning invents none") {
  const Tree astral = readTreeFile("((A:NaN,B:NA):1,((C:nan,D):2,E):3);").tree;
  const std::vector<NodeId> tips{astral.tipNode(0), astral.tipNode(2), astral.tipNode(3)};
  CHECK(writeNewick(prune(astral, tips)) == "(A,(C,D):5);\n");
}

TEST_CASE("tree file: for FigTree, numbers among text labels become annotations") {
  const auto written = [](const std::string& text) {
    const Tree tree = readTreeFile(text).tree;
    return writeNexus(tree, tipNamesOf(tree));
  };
  CHECK_THAT(written("((A,B)95,(C,D)0.5);"), ContainsSubstring("((1,2)95,(3,4)0.5);"));
  CHECK_THAT(written("((A,B)95,(C,D)20D)Vela;"),
             ContainsSubstring("((1,2)[&label=\"95\"],(3,4)[&label=\"20D\"])Vela;"));
}
