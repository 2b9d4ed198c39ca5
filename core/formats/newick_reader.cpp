#include "core/formats/newick_reader.hpp"

#include "core/base/text.hpp"
#include "core/formats/network.hpp"
#include "core/tree/tree_builder.hpp"

namespace phylodpp {
namespace {

struct Punctuation {
  std::uint8_t nodeStarts = 0;
  std::uint8_t semicolons = 0;
};

// Counts of one byte let the compiler take sixteen characters at a time.
constexpr std::size_t countedAtOnce = 240;

[[gnu::noinline]] Punctuation punctuationIn(std::string_view block) {
  Punctuation found;
  for (const char byte : block) {
    found.nodeStarts += static_cast<int>(byte == ',') | static_cast<int>(byte == '(');
    found.semicolons += static_cast<int>(byte == ';');
  }
  return found;
}

// Punctuation inside quotes and comments can put the sizes out, which only costs time.
TreeBuilder builderSizedFor(std::string_view text) {
  std::size_t nodes = 1;
  std::size_t size = 0;
  for (Punctuation found; found.semicolons == 0 && size < text.size(); size += countedAtOnce) {
    found = punctuationIn(text.substr(size, countedAtOnce));
    nodes += found.nodeStarts;
  }
  return TreeBuilder(nodes, size);
}

[[noreturn]] void refuseCharacter(Scanner& scanner, std::string_view label, int stillOpen) {
  const char* place = scanner.position();
  const char found = scanner.peek();
  const std::string after = label.empty() ? "" : concat(" after ", inQuotes(label));
  const std::string_view needsQuotes = "A name that holds punctuation needs quotes around it.";
  if (found == ';') {
    scanner.advance();
    scanner.next();
  }
  if (scanner.atEnd()) {
    scanner.fail("cut-short", place,
                 concat("The file ends early: ",
                        counted(stillOpen, "parenthesis is", "parentheses are"), " still open"));
  }
  if (found == ';') {
    scanner.fail("bad-newick", place, concat("There is a semicolon inside the tree", after),
                 needsQuotes);
  }
  if (found == ')') scanner.fail("bad-newick", place, "There is an unmatched closing parenthesis");
  if (found == ',')
    scanner.fail("bad-newick", place, "There is a comma outside the outermost parentheses");
  if (found == '\0') {
    scanner.fail("bad-newick", place, "There is a zero byte inside the tree",
                 "If the file is UTF-16 text, save it as UTF-8.");
  }
  if (found == '(' && stillOpen == 0)
    scanner.fail("bad-newick", place, "A semicolon is missing after the tree");
  const std::string_view rest = scanner.rest();
  scanner.fail("bad-newick", place,
               concat("A comma or closing parenthesis should come", after, ", not ",
                      inQuotes(rest.substr(0, rest.find_first_of(",:;)\r\n", 1)))),
               needsQuotes);
}

struct Found {
  TreeBuilder builder;
  std::vector<AnnotatedTree::Comment> comments;
  std::vector<NodeId> tagged;  // the nodes whose labels end like a hybrid's

  void add(std::span<const std::string_view> annotations) {
    for (const std::string_view text : annotations) comments.push_back({builder.current(), text});
  }
};

// A hybrid's branch may have a support and a probability after its length: "#H1:0.5::0.7".
void readHybridBranch(Scanner& scanner, Found& found, std::string_view label) {
  found.tagged.push_back(found.builder.current());
  for (int field = 0; field < 3 && scanner.next() == ':'; ++field) {
    scanner.advance();
    const auto value = scanner.readLength(label);
    if (value && field == 0) found.builder.setLength(*value);
  }
}

// Reads the parentheses before a tip, the tip, and the clades that end with it. Returns whether
// more of the tree follows. It must stay a function: see core/base/short_calls.hpp.
[[gnu::noinline]] bool readThroughTip(Scanner& scanner, Found& found, Taxa& taxa) {
  TreeBuilder& builder = found.builder;
  scanner.forgetAnnotations();
  for (builder.open(); scanner.next() == '('; builder.open()) {
    scanner.advance();
    scanner.forgetAnnotations();
  }
  for (bool isTip = true;; isTip = false) {
    const char* place = scanner.position();
    std::string_view label = scanner.readLabel();
    if (isTip && !taxa.empty()) {
      label = taxa.nameOf(label, scanner, place);
      found.add(taxa.annotationsOf(label));
    }
    builder.setLabel(label);
    if (scanner.takeSawHash() && !hybridTag(label).empty()) {
      readHybridBranch(scanner, found, label);
    } else if (scanner.next() == ':') {
      scanner.advance();
      if (const auto length = scanner.readLength(label)) builder.setLength(*length);
    } else if (!isTip && scanner.peek() == ',') {
      scanner.refuseCommaInSupport(label);
    }

    const char separator = scanner.next();
    if (!scanner.annotations().empty()) {
      found.add(scanner.annotations());
      scanner.forgetAnnotations();
    }
    builder.close();
    const bool inside = builder.openCount() > 0;
    if (!inside && scanner.atEnd()) return false;
    if (inside ? separator != ',' && separator != ')' : separator != ';') {
      refuseCharacter(scanner, label, builder.openCount());
    }
    scanner.advance();
    if (separator != ')') return inside;
  }
}

}  // namespace

AnnotatedTree readNewick(Scanner& scanner, Taxa& taxa) {
  Found found{.builder = builderSizedFor(scanner.rest()), .comments = {}, .tagged = {}};
  while (readThroughTip(scanner, found, taxa)) {
  }
  AnnotatedTree read{.tree = std::move(found.builder).finish(),
                     .comments = std::move(found.comments)};
  if (!found.tagged.empty()) dropReticulations(read, found.tagged);
  return read;
}

Tree readNewick(Scanner& scanner) {
  Taxa none;
  return readNewick(scanner, none).tree;
}

}  // namespace phylodpp
