// Stand-ins for parts of Emscripten's runtime that every page would download and none would run.

#include <emscripten/bind.h>

#include "kernreg/support/numbers.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are the runtime's.
extern "C" {

// std::erfc calls it, and libm's own has a table of 2 kB.
double exp(double z) {
  return kernreg::exponential(z);
}

// libc's own bring in signals and timers.
void abort() {
  __builtin_trap();
}
void _emscripten_timeout(int, double) {}

// Embind registers these types whether or not anything is bound with them.
void _embind_register_bigint(const void*, const char*, size_t, int64_t, uint64_t) {}
void _embind_register_memory_view(const void*, unsigned, const char*) {}
void _embind_register_std_string(const void*, const char*) {}
void _embind_register_std_wstring(const void*, size_t, const char*) {}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
