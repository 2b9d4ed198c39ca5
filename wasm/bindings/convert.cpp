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

// `address` is that of an InputError which JS has caught.
FaultObject faultAt(std::uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): JS knows the exception by its address alone
  const Fault& fault = reinterpret_cast<const InputError*>(address)->fault();
  val fields = val::object();
  for (const Fault::Field& field : fault.fields) {
    fields.set(field.name, field.isNumber ? val(field.number) : val(field.text));
  }
  val object = val::object();
  object.set("code", fault.code);
  object.set("fields", fields);
  return FaultObject(object);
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
  emscripten::register_type<FaultObject>(
      "{ code: string; fields: Record<string, string | number> }");
  emscripten::function("faultAt", &faultAt);
  emscripten::register_optional<double>();
  registerVector<std::uint8_t>("Uint8Array");
  registerVector<std::int32_t>("Int32Array");
  registerVector<float>("Float32Array");
  registerVector<double>("Float64Array");
  registerVector<std::string>("string[]");
}

}  // namespace phylodpp::bindings
