// What every module's binding shares.

#include <emscripten/bind.h>

#include <new>

#include "bindings/common/arrays.hpp"
#include "bindings/common/guarded.hpp"
#include "kernreg/support/error.hpp"
#include "kernreg/support/progress.hpp"

namespace kernreg::bindings {

using emscripten::val;

Column toColumn(const val& array) {
  return toBuffer<double>(array);
}

Float64Array toFloat64Array(Values values) {
  return Float64Array(toTypedArray(values));
}

OptionalFloat64Array toOptionalFloat64Array(Values values) {
  return values.empty() ? OptionalFloat64Array() : OptionalFloat64Array(toTypedArray(values));
}

void reportFailure() {
  const auto report = [](const char* code, const char* text) {
    val::module_property("onFailure")(val::u8string(code), val::u8string(text));
  };
  try {
    throw;
  } catch (const Error& error) {
    constexpr const char* codes[] = {"invalid-data", "invalid-option", "too-large"};
    report(codes[static_cast<int>(error.code())], error.what());
  } catch (const std::exception&) {
    // The standard library throws only when an allocation fails or could not be asked for.
    report("too-large", "There is not enough memory for this job.");
  }
}

EMSCRIPTEN_BINDINGS(common) {
  emscripten::register_type<Float64Array>("Float64Array");
  emscripten::register_type<OptionalFloat64Array>("Float64Array | undefined");
  progressListener = [](double fraction) { val::module_property("onProgress")(fraction); };
}

}  // namespace kernreg::bindings
