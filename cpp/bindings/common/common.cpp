// What every module's binding shares.

#include <cxxabi.h>
#include <emscripten/bind.h>

#include <typeinfo>

#include "bindings/common/arrays.hpp"
#include "bindings/common/guarded.hpp"
#include "bindings/common/javascript.hpp"
#include "kernreg/support/error.hpp"
#include "kernreg/support/progress.hpp"

namespace kernreg::bindings {

using emscripten::val;

Column toColumn(const val& array) {
  const std::size_t length = lengthOfArray(array.as_handle());
  if (length == 0) return {};
  Column column(length);
  copyFromArray(array.as_handle(), column.data());
  return column;
}

Float64Array toFloat64Array(Values values) {
  return Float64Array(val::take_ownership(copyToNewArray(values.data(), values.size())));
}

OptionalFloat64Array toOptionalFloat64Array(Values values) {
  return values.empty() ? OptionalFloat64Array() : OptionalFloat64Array(toFloat64Array(values));
}

// It asks for the exception's type, where catching by type would bring in the unwinder's search.
void reportFailure() {
  if (abi::__cxa_current_exception_type() != &typeid(Error)) {
    // The standard library throws only when an allocation fails or could not be asked for.
    onFailure("too-large", "There is not enough memory for this job.");
    return;
  }
  void* thrown = abi::__cxa_current_primary_exception();
  const Error& error = *static_cast<const Error*>(thrown);
  constexpr const char* codes[] = {"invalid-data", "invalid-option", "too-large"};
  onFailure(codes[static_cast<int>(error.code())], error.what());
  abi::__cxa_decrement_exception_refcount(thrown);
}

EMSCRIPTEN_BINDINGS(common) {
  emscripten::register_type<Float64Array>("Float64Array");
  emscripten::register_type<OptionalFloat64Array>("Float64Array | undefined");
  progressListener = [](double fraction) { onProgress(fraction); };
}

}  // namespace kernreg::bindings
