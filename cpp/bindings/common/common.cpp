// What every module's binding shares.

#include <emscripten/bind.h>

#include "bindings/common/arrays.hpp"
#include "bindings/common/guarded.hpp"
#include "bindings/common/javascript.hpp"
#include "numerics/error.hpp"
#include "numerics/progress.hpp"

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

namespace {

const char* nameOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalidData:
    case ErrorCode::tooFewRows:
      return "invalid-data";
    case ErrorCode::invalidOption:
    case ErrorCode::tooSparse:
      return "invalid-option";
    case ErrorCode::tooLarge:
      return "too-large";
  }
  __builtin_unreachable();
}

void report(const Error& error) {
  const char* option = error.option ? error.option->c_str() : nullptr;
  onFailure(nameOf(error.code), error.what(), option, error.row ? &*error.row : nullptr,
            error.group ? &*error.group : nullptr);
}

}  // namespace

void reportFailure() {
  try {
    throw;
  } catch (const Error& error) {
    report(error);
  } catch (...) {
    // The standard library throws only when an allocation fails or could not be asked for.
    onFailure("too-large", "There is not enough memory for this job.", nullptr, nullptr, nullptr);
  }
}

EMSCRIPTEN_BINDINGS(common) {
  emscripten::register_type<Float64Array>("Float64Array");
  emscripten::register_type<OptionalFloat64Array>("Float64Array | undefined");
  progressListener = [](double fraction) { onProgress(fraction); };
}

}  // namespace kernreg::bindings
