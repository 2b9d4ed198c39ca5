#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fstream>
#include <sstream>

#include "core/base/error.hpp"
#include "core/taxonomy/dump_reader.hpp"
#include "core/taxonomy/induced.hpp"
#include "core/taxonomy/packing.hpp"
#include "core/taxonomy/placing.hpp"

using namespace phylodpp;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string dumpText(DumpFile file) {
  std::ostringstream text;
  const std::string_view name = dumpFileNames[static_cast<std::size_t>(file)];
  text << std::ifstream(concat(TEST_DATA, "/taxdump/", name)).rdbuf();
  return text.str();
}

Taxonomy invented(std::size_t pieceSize = 1000, const std::string& moreNodes = "") {
  DumpReader reader;
  for (const DumpFile file : {DumpFile::merged, DumpFile::names, DumpFile::nodes}) {
    const std::string text = dumpText(file) + (file == DumpFile::nodes ? moreNodes : "");
    for (std::size_t at = 0; at < text.size(); at += pieceSize) {
      reader.read(file, std::string_view(text).substr(at, pieceSize));
    }
    reader.endFile(file);
  }
  return reader.finish();
}

}  // namespace

TEST_CASE("entries are placed by the most binding thing that is known of them") {
  const std::vector<std::pair<SpeciesEntry, std::string>> cases{
      {{"111", "Orrin major"}, "id 111"},
      {{"900", ""}, "merged id 111"},
      {{"777;112;111", ""}, "id 112"},
      {{"777", "Vela alba"}, "name 112"},
      {{"", " s__vela_RUBRA "}, "name 111"},
      {{"", "[Vela] rubra"}, "name 111"},
      {{"", "Cato minor"}, "name 231"},  // is called Candidatus Cato minor
      {{"", "Velella rubra"}, "synonym 111"},
      {{"", "Orrin major"}, "name 121"},  // is also a synonym of 122
      {{"", "red sail"}, "common name 111"},
      {{"", "Vela rubra str. K9"}, "name 113"},
      {{"", "Vela rubra str. Z1"}, "species 111"},
      {{"", "Velella rubra Smith, 1901"}, "species 111"},
      {{"", "Vela nova"}, "genus 110"},    // has a subgenus of its name
      {{"", "Vela sp. 42"}, "genus 110"},  // not in the taxon "Vela sp."
      {{"", "Vela"}, "name 110"},
      {{"", "Morva"}, "ambiguous 130 210"},
      {{"", "Morva nova"}, "ambiguous 130 210"},
      {{"", "Morva <plants>"}, "synonym 210"},
      {{"", "Morva alta"}, "name 211"},
      {{"", "Dubia dubia"}, "ambiguous 112 211"},
      {{"", "Velidae nova"}, "unknown"},  // a family is no genus
      {{"", "Smith 1901"}, "unknown"},    // an authority is no name
      {{"777", ""}, "unknown"}};
  std::vector<SpeciesEntry> entries;
  entries.reserve(cases.size());
  for (const auto& [entry, expected] : cases) entries.push_back(entry);
  for (const Taxonomy& taxonomy : {invented(7), unpackTaxonomy(packTaxonomy(invented()))}) {
    const std::vector<Placement> placements = placeEntries(taxonomy, entries);
    for (std::size_t at = 0; at < cases.size(); ++at) {
      const auto& [how, taxon, choices] = placements[at];
      std::string found(placedNames[static_cast<std::size_t>(how)]);
      if (taxon != noTaxon) found += concat(' ', taxonomy.ids[taxon]);
      for (const Taxon choice : choices) found += concat(' ', taxonomy.ids[choice]);
      CAPTURE(entries[at].name);
      CHECK(found == cases[at].second);
    }
  }
}

TEST_CASE("the induced taxonomy has the user's entries as its tips") {
  const Taxonomy taxonomy = invented();
  const auto tip = [&](const char* label, TaxonId id, bool isTaxon = true) {
    return TaxonomyTip{label, taxonomy.withId(id), isTaxon, {}};
  };
  const std::vector tips{tip("hit2", 111), tip("major", 121), tip("hit1", 111),
                         tip("new", 130, false)};
  CHECK(inducedNewick(taxonomy, tips, false) ==
        "((new)Morva,(major)Orrin,((hit1,hit2)'Vela rubra')Vela)Velidae;\n");
  CHECK(inducedNewick(taxonomy, std::vector{tip("one", 121)}) ==
        "(one[&domain=\"Eukarya\",phylum=\"Velata\",family=\"Velidae\",genus=\"Orrin\","
        "species=\"Orrin major\"])'Orrin major';\n");
  const std::string whole = inducedNewick(taxonomy, leavesOf(taxonomy, true), false);
  CHECK_THAT(whole, ContainsSubstring("'Vela rubra',") && !ContainsSubstring("K9"));
}

TEST_CASE("a faulty dump is refused, and a damaged packed one never misleads the reader") {
  CHECK_THROWS_WITH(invented(50, "5\t|\t6\t|\tgenus\t|\n"), ContainsSubstring("lacks the taxon 6"));
  CHECK_THROWS_WITH(invented(50, "5\t|\t1\t|\tgenus\t|\n"),
                    ContainsSubstring("no name for the taxon 5"));
  CHECK_THROWS_WITH(invented(50, "111\t|\t1\t|\tgenus\t|\n"), ContainsSubstring("111 twice"));
  CHECK_THROWS_WITH(invented(50, "x\t|\t1\t|\n"), ContainsSubstring("of nodes.dmp has \"x\""));
  Taxonomy circular = invented();
  circular.parents[circular.withId(110)] = circular.withId(111);
  CHECK_THROWS_WITH(circular.checkParents(), ContainsSubstring("its own ancestor"));

  const std::string packed = packTaxonomy(invented());
  for (std::size_t size = 0; size + 1 < packed.size(); ++size) {
    CHECK_THROWS_AS(unpackTaxonomy(packed.substr(0, size)), InputError);
  }
}
