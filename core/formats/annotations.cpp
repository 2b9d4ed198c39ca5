#include "core/formats/annotations.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "core/base/short_calls.hpp"
#include "core/tree/tree_builder.hpp"

namespace phylodpp {
namespace {

// Takes a key or a value off the front of `text`, and leaves the stop that ends it.
std::string takeField(std::string_view& text, std::string_view stops) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  std::string field;
  std::size_t at = 0;
  if (text.starts_with('"') || text.starts_with('\'')) {
    for (at = 1; at < text.size(); field += text[at++]) {
      if (text[at] != text[0]) continue;
      if (!text.substr(++at).starts_with(text.substr(0, 1))) break;
    }
  }
  for (int depth = 0; at < text.size(); field += text[at++]) {
    if (depth <= 0 && stops.find(text[at]) != std::string_view::npos) break;
    depth += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
  }
  text.remove_prefix(at);
  while (field.ends_with(' ')) field.pop_back();
  std::erase(field, '\0');
  return field;
}

// Takes the fields of one comment in turn.
class Fields {
 public:
  explicit Fields(std::string_view comment)
      : isNhx_(comment.starts_with(nhxMark)), rest_(comment.substr(isNhx_ ? nhxMark.size() : 0)) {}

  // False after the last.
  bool next() {
    const std::string_view keyStops = isNhx_ ? "=:" : "=,";
    while (!rest_.empty()) {
      rest_.remove_prefix(1);
      key_ = takeField(rest_, keyStops);
      if (!rest_.starts_with('=')) continue;
      rest_.remove_prefix(1);
      value_ = takeField(rest_, keyStops.substr(1));
      return true;
    }
    return false;
  }

  const std::string& key() const { return key_; }
  const std::string& value() const { return value_; }

 private:
  static constexpr std::string_view nhxMark = "&&NHX";

  bool isNhx_;
  std::string_view rest_;
  std::string key_;
  std::string value_;
};

// The best first. S is NHX's species, and FigTree saves a bare label as "label".
constexpr std::array<std::string_view, 5> namingKeys{"!name", "name", "clade", "S", "label"};

// NaN where the comment gives none. The keys are Auspice's and TreeTime's.
double dateIn(std::string_view comment) {
  for (Fields fields(comment); fields.next();) {
    if (fields.key() != "num_date" && fields.key() != "date") continue;
    const char* end = fields.value().data() + fields.value().size();
    double date = NAN;
    const bool isNumber = fast_float::from_chars(fields.value().data(), end, date).ptr == end;
    if (isNumber && std::isfinite(date)) return date;
  }
  return NAN;
}

}  // namespace

Tree withCladeNames(const AnnotatedTree& annotated) {
  const Tree& tree = annotated.tree;
  std::vector<std::string> names;
  std::vector<std::uint8_t> keyOfName;
  forEachIn(0, std::ssize(annotated.comments), [&](std::int32_t at) {
    const auto [node, text] = annotated.comments[at];
    if (tree.isTip(node)) return;
    for (Fields fields(text); fields.next();) {
      const auto key = std::ranges::find(namingKeys, fields.key()) - namingKeys.begin();
      if (key == namingKeys.size() || fields.value().empty()) continue;
      if (fields.key() == "label" && !tree.label(node).empty()) continue;
      names.resize(tree.nodeCount() - tree.tipCount());
      keyOfName.resize(names.size(), namingKeys.size());
      const NodeId inner = tree.innerIndex(node);
      if (key >= keyOfName[inner]) continue;
      keyOfName[inner] = key;
      std::erase_if(names[inner] = fields.value(),
                    [](char byte) { return byte == '\n' || byte == '\r'; });
    }
  });
  if (names.empty()) return tree;
  TreeBuilder builder(tree.nodeCount());
  forEachIn(rootNode, tree.nodeCount(), [&](NodeId node) {
    builder.openCopy(tree, node, tree.depth(node));
    if (const auto length = tree.writtenLength(node)) builder.setLength(*length);
    if (!tree.isTip(node)) builder.setCladeName(names[tree.innerIndex(node)]);
  });
  return std::move(builder).finish();
}

std::vector<double> nodeDates(const AnnotatedTree& annotated, NodeId clade) {
  const Tree& tree = annotated.tree;
  const auto datesTheTop = [&](const AnnotatedTree::Comment& comment) {
    return comment.node == clade && !std::isnan(dateIn(comment.text));
  };
  if (std::ranges::none_of(annotated.comments, datesTheTop)) return {};
  std::vector<double> dates(tree.end(clade) - clade, NAN);
  forEachIn(0, std::ssize(annotated.comments), [&](std::int32_t at) {
    const auto [node, text] = annotated.comments[at];
    if (!tree.contains(clade, node) || !std::isnan(dates[node - clade])) return;
    dates[node - clade] = dateIn(text);
  });
  if (std::ranges::any_of(dates, [](double date) { return std::isnan(date); })) return {};
  return dates;
}

TipAnnotations::TipAnnotations(const AnnotatedTree& annotated, NodeId clade) {
  const Tree& tree = annotated.tree;
  forEachIn(0, std::ssize(annotated.comments), [&](std::int32_t at) {
    const auto [node, text] = annotated.comments[at];
    if (!tree.isTip(node) || !tree.contains(clade, node)) return;
    text_ += text;
    comments_.push_back(
        {tree.firstTip(node) - tree.firstTip(clade), static_cast<std::uint32_t>(text_.size())});
  });
}

AnnotationTable TipAnnotations::table() const {
  AnnotationTable table;
  std::unordered_map<std::string, std::int32_t> columnOfKey;
  forEachIn(0, std::ssize(comments_), [&](std::int32_t at) {
    const std::uint32_t start = at == 0 ? 0 : comments_[at - 1].end;
    const auto [tip, end] = comments_[at];
    for (Fields fields(std::string_view(text_).substr(start, end - start)); fields.next();) {
      const auto [entry, isNew] = columnOfKey.try_emplace(fields.key(), table.columns.size());
      if (isNew) table.columns.push_back(fields.key());
      table.cellTips.push_back(tip);
      table.cellColumns.push_back(entry->second);
      table.cellValues += fields.value();
      table.cellValues += '\0';
    }
  });
  return table;
}

}  // namespace phylodpp
