#pragma once

namespace kernreg::bindings {

// Hands the exception being handled to the module's `onFailure`.
void reportFailure();

template <auto Function>
struct Guarded;

template <class Result, class... Args, Result (*Function)(Args...)>
struct Guarded<Function> {
  static Result call(Args... args) {
    try {
      return Function(static_cast<Args&&>(args)...);
    } catch (...) {
      reportFailure();
      return Result();
    }
  }
};

// Bind `guarded<f>` in place of `&f`. An exception that left WebAssembly would leak itself and its
// stack frames, so a failure is reported and a blank result returned; the TypeScript side then throws.
template <auto Function>
inline constexpr auto guarded = &Guarded<Function>::call;

}  // namespace kernreg::bindings
