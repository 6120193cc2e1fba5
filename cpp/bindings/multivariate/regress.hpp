#pragma once

#include <emscripten/val.h>

#include "multivariate/regression/options.hpp"

namespace kernreg::bindings {

// Reads the settings that web/src/multivariate/regress-options.ts makes.
multivariate::RegressionOptions toRegressionOptions(const emscripten::val& settings);

}  // namespace kernreg::bindings
