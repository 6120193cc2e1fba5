#pragma once

#include <emscripten/em_macros.h>
#include <emscripten/val.h>

#include <cstddef>

// What the engine asks of JavaScript. Embind's general calls are slower.
extern "C" {

// Of an array, or 0 for `undefined`.
std::size_t lengthOfArray(emscripten::EM_VAL array) EM_IMPORT(lengthOfArray);
void copyFromArray(emscripten::EM_VAL array, double* to) EM_IMPORT(copyFromArray);
emscripten::EM_VAL copyToNewArray(const double* from, std::size_t count) EM_IMPORT(copyToNewArray);
// Calls a function with a view of the heap, which it may write to.
void callWithView(emscripten::EM_VAL callback, double* values, std::size_t count) EM_IMPORT(callWithView);

// The hooks that the module was started with. What does not apply to a failure is null.
void onFailure(const char* code, const char* text, const char* option, const std::size_t* row,
               const std::size_t* group) EM_IMPORT(onFailure);
void onProgress(double fraction) EM_IMPORT(onProgress);
}
