#include "core/tree/place.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/base/error.hpp"

namespace phylodpp {
namespace {

char folded(char letter) {
  if (letter == '_') return ' ';
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool hasName(const Tree& tree, NodeId node) {
  return tree.isTip(node) || isCladeName(tree.label(node));
}

}  // namespace

bool isCladeName(std::string_view label) {
  if (label.find_first_of("0123456789") == std::string_view::npos) return !label.empty();
  return (label.front() == 'e' || label.front() == 'E') ||
         label.find_first_not_of("0123456789./-+eE% ") != std::string_view::npos;
}

bool isSerialLabel(std::string_view label) {
  const std::size_t digit = label.find_first_of("0123456789");
  if (digit == std::string_view::npos) return false;
  // One digit after an N is more likely a real name, such as the neuraminidase N1.
  const bool isLong = label.size() - digit > 1;
  const auto isPrefix = [&](std::string_view prefix) {
    return std::ranges::equal(label.substr(0, digit), prefix, {}, folded);
  };
  return (isLong && isPrefix("n")) ||
         std::ranges::any_of(std::array{"node", "node ", "ott", "mrcaott"}, isPrefix);
}

Place placeOf(const Tree& tree, NodeId node) {
  if (node < 0 || node >= tree.nodeCount()) {
    throw InputError("There is no node ", node, ": the tree has ",
                     counted(tree.nodeCount(), "node"), ".");
  }
  return {.node = node,
          .end = tree.end(node),
          .firstTip = tree.firstTip(node),
          .tips = tree.tipsUnder(node),
          .name = std::string(hasName(tree, node) ? tree.label(node) : "")};
}

Matches findPlaces(const Tree& tree, std::string_view query, std::int32_t most) {
  Matches matches;
  if (query.empty()) return matches;
  using Rank = std::tuple<bool, bool, TipIndex, NodeId>;
  std::vector<Rank> best;
  for (NodeId node = 0; node < tree.nodeCount(); ++node) {
    const std::string_view label = tree.label(node);
    const auto found = std::ranges::search(label, query, {}, folded, folded);
    if (found.empty() || !hasName(tree, node)) continue;
    ++matches.total;
    const Rank rank(label.size() != query.size(), found.begin() != label.begin(),
                    -tree.tipsUnder(node), node);
    best.insert(std::ranges::upper_bound(best, rank), rank);
    if (std::ssize(best) > most) best.pop_back();
  }
  for (const Rank& rank : best) matches.best.push_back(placeOf(tree, std::get<3>(rank)));
  return matches;
}

}  // namespace phylodpp
