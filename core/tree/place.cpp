#include "core/tree/place.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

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

std::vector<NodeId> findNodes(const Tree& tree, std::string_view query) {
  if (query.empty()) return {};
  // From the highest bits down: how loosely the name fits, how many tips it lacks, and the node.
  std::vector<std::uint64_t> ranks;
  for (NodeId node = 0; node < tree.nodeCount(); ++node) {
    const std::string_view label = tree.label(node);
    const auto found = std::ranges::search(label, query, {}, folded, folded);
    if (found.empty() || !hasName(tree, node)) continue;
    const std::uint64_t looseness =
        (label.size() != query.size() ? 1 : 0) + (found.begin() != label.begin() ? 1 : 0);
    const std::uint64_t lacking = tree.tipCount() - tree.tipsUnder(node);
    ranks.push_back(looseness << 62U | lacking << 32U | static_cast<std::uint32_t>(node));
  }
  std::ranges::sort(ranks);
  return {ranks.begin(), ranks.end()};
}

}  // namespace phylodpp
