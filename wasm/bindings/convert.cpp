#include "wasm/bindings/convert.hpp"

#include <cstdint>
#include <string>

#include "core/base/error.hpp"

namespace phylodpp::bindings {

using emscripten::typed_memory_view;
using emscripten::val;

namespace {

val viewOf(std::string_view text) {
  return val(typed_memory_view(text.size(), reinterpret_cast<const std::uint8_t*>(text.data())));
}

EMSCRIPTEN_DECLARE_VAL_TYPE(FaultObject);

// `address` is that of an exception which JS has caught. One without a code is a bug. Emscripten's
// own getExceptionMessage would add a demangler of 80 kB to every visitor's download.
FaultObject faultAt(std::uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): JS knows the exception by its address alone
  const auto* thrown = reinterpret_cast<const std::exception*>(address);
  val object = val::object();
  val fields = val::object();
  object.set("message", std::string(thrown->what()));
  object.set("fields", fields);
  if (const auto* error = dynamic_cast<const InputError*>(thrown)) {
    object.set("code", error->fault().code);
    for (const Fault::Field& field : error->fault().fields)
      fields.set(field.name, field.isNumber ? val(field.number) : val(field.text));
  } else if (dynamic_cast<const std::bad_alloc*>(thrown) != nullptr ||
             dynamic_cast<const std::length_error*>(thrown) != nullptr) {
    object.set("message", "There is not enough memory for this: the limit is 4 GB.");
    object.set("code", "out-of-memory");
  }
  return FaultObject(object);
}

}  // namespace

Progress progressOf(const ProgressCallback& callback) {
  return [callback](double share) { callback(share); };
}

std::string textOfSize(std::size_t size) { return std::string(size, '\0'); }

std::string textOf(const Bytes& bytes) {
  std::string text = textOfSize(bytes["length"].as<std::size_t>());
  viewOf(text).call<void>("set", bytes);
  return text;
}

Bytes bytesOf(std::string_view text) { return Bytes(viewOf(text).call<val>("slice")); }

EMSCRIPTEN_BINDINGS(convert) {
  emscripten::register_type<ProgressCallback>("(share: number) => void");
  emscripten::register_type<Bytes>("Uint8Array");
  emscripten::register_type<FaultObject>(
      "{ message: string; code?: string; fields: Record<string, string | number> }");
  emscripten::function("faultAt", &faultAt);
  emscripten::register_optional<double>();
  registerVector<std::uint8_t>("Uint8Array");
  registerVector<std::int32_t>("Int32Array");
  registerVector<float>("Float32Array");
  registerVector<double>("Float64Array");
  registerVector<std::string>("string[]");
}

}  // namespace phylodpp::bindings
