// Lets std::vector cross the boundary by copy: as a typed array if it holds numbers, else as an
// array. Nothing that JS receives then needs delete(). Include this before binding anything.
#pragma once

#include <emscripten/bind.h>

#include <type_traits>
#include <vector>

#include "core/base/progress.hpp"

namespace phylodpp::bindings {

EMSCRIPTEN_DECLARE_VAL_TYPE(ProgressCallback);
EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes);

Progress progressOf(const ProgressCallback& callback);

// Use this for a whole file. In the other bindings, which are compiled for size, a string is filled
// byte by byte, and that is a seventh of a run on a million tips.
std::string textOfSize(std::size_t size);

// One copy each way, and no decoding: for whole files.
std::string textOf(const Bytes& bytes);
Bytes bytesOf(std::string_view text);

// Binds std::vector<Item>. `typeScript` is its type in the generated declarations.
template <typename Item>
void registerVector(const char* typeScript) {
  emscripten::register_type<std::vector<Item>>(typeScript);
}

}  // namespace phylodpp::bindings

template <typename Item>
struct emscripten::internal::BindingType<std::vector<Item>> {
  using WireType = BindingType<val>::WireType;

  static WireType toWireType(const std::vector<Item>& items, rvp::default_tag tag) {
    if constexpr (std::is_arithmetic_v<Item>) {
      const val view(typed_memory_view(items.size(), items.data()));
      return BindingType<val>::toWireType(view.call<val>("slice"), tag);
    } else {
      return BindingType<val>::toWireType(val::array(items), tag);
    }
  }

  static std::vector<Item> fromWireType(WireType wire) {
    const val items = BindingType<val>::fromWireType(wire);
    if constexpr (std::is_arithmetic_v<Item>) {
      return convertJSArrayToNumberVector<Item>(items);
    } else {
      return vecFromJSArray<Item>(items);
    }
  }
};
