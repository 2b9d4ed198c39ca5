#include "wasm/bindings/convert.hpp"

#include <cstdint>
#include <string>

namespace phylodpp::bindings {

using emscripten::typed_memory_view;
using emscripten::val;

namespace {

val viewOf(std::string_view text) {
  return val(typed_memory_view(text.size(), reinterpret_cast<const std::uint8_t*>(text.data())));
}

}  // namespace

Progress progressOf(const ProgressCallback& callback) {
  return [callback](double share) { callback(share); };
}

std::string textOf(const Bytes& bytes) {
  std::string text(bytes["length"].as<std::size_t>(), '\0');
  viewOf(text).call<void>("set", bytes);
  return text;
}

Bytes bytesOf(std::string_view text) { return Bytes(viewOf(text).call<val>("slice")); }

EMSCRIPTEN_BINDINGS(convert) {
  emscripten::register_type<ProgressCallback>("(share: number) => void");
  emscripten::register_type<Bytes>("Uint8Array");
  emscripten::register_optional<double>();
  registerVector<std::uint8_t>("Uint8Array");
  registerVector<std::int32_t>("Int32Array");
  registerVector<float>("Float32Array");
  registerVector<double>("Float64Array");
  registerVector<std::string>("string[]");
}

}  // namespace phylodpp::bindings
