#include "core/formats/fingerprint.hpp"

#include <bit>

namespace phylodpp {
namespace {

class Hash {
 public:
  void add(std::string_view text) {
    for (const char byte : text) addByte(byte);
    addByte(0);
  }

  void add(std::uint64_t word) {
    for (int shift = 0; shift < 64; shift += 8) addByte(word >> shift);
  }

  std::string digits() const {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[(state_ >> shift) & 15];
    return text;
  }

 private:
  void addByte(std::uint8_t byte) { state_ = (state_ ^ byte) * 0x100000001b3; }

  std::uint64_t state_ = 0xcbf29ce484222325;
};

}  // namespace

std::string fingerprint(std::string_view text) {
  Hash hash;
  hash.add(text);
  return hash.digits();
}

std::string fingerprint(const Tree& tree) {
  Hash hash;
  for (NodeId node = rootNode; node < tree.nodeCount(); ++node) {
    hash.add(tree.depth(node));
    hash.add(tree.writtenLabel(node));
    if (const auto length = tree.writtenLength(node))
      hash.add(std::bit_cast<std::uint64_t>(*length));
  }
  return hash.digits();
}

}  // namespace phylodpp
