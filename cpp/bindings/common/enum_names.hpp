#pragma once

#include <emscripten/val.h>

#include <string>

#include "numerics/error.hpp"

// An enumeration crosses the boundary by name, through a table of its values.
namespace kernreg::bindings {

template <class Enum>
struct EnumName {
  Enum value;
  const char* name;
};

template <class Enum, std::size_t Count>
Enum toEnum(const emscripten::val& name, const EnumName<Enum> (&table)[Count]) {
  const auto text = name.as<std::string>();
  for (const EnumName<Enum>& entry : table) {
    if (text == entry.name) return entry.value;
  }
  fail(ErrorCode::invalidOption, {"The engine does not know \"", text, "\"."});
}

// `undefined` for a value that the table lacks.
template <class Enum, std::size_t Count>
emscripten::val toName(Enum value, const EnumName<Enum> (&table)[Count]) {
  for (const EnumName<Enum>& entry : table) {
    if (value == entry.value) return emscripten::val(entry.name);
  }
  return emscripten::val::undefined();
}

}  // namespace kernreg::bindings
