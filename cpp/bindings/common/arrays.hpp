#pragma once

#include <emscripten/val.h>

#include <span>
#include <utility>

#include "numerics/buffer.hpp"

// Arrays cross the boundary in one bulk copy each way.
namespace kernreg::bindings {

// A JavaScript value under the name that the generated types give it.
template <class Tag>
struct Typed : emscripten::val {
  Typed() = default;
  explicit Typed(emscripten::val value) : emscripten::val(std::move(value)) {}
};

using Float64Array = Typed<struct Float64ArrayTag>;
using OptionalFloat64Array = Typed<struct OptionalFloat64ArrayTag>;

// Copies a typed array into the heap, converting its elements. `undefined` gives an empty buffer.
template <class T>
Buffer<T> toBuffer(const emscripten::val& array) {
  if (array.isUndefined()) return {};
  Buffer<T> buffer(array["length"].as<std::size_t>());
  emscripten::val(emscripten::typed_memory_view(buffer.size(), buffer.data())).call<void>("set", array);
  return buffer;
}

// Copies out of the heap, into a typed array that JavaScript owns.
template <class T>
emscripten::val toTypedArray(std::span<const T> values) {
  return emscripten::val(emscripten::typed_memory_view(values.size(), values.data()))
      .call<emscripten::val>("slice");
}

Column toColumn(const emscripten::val& array);
Float64Array toFloat64Array(Values values);
// `undefined` if there are no values.
OptionalFloat64Array toOptionalFloat64Array(Values values);

}  // namespace kernreg::bindings
