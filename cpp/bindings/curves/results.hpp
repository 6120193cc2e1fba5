#pragma once

#include <string>

#include "bindings/common/arrays.hpp"
#include "kernreg/results.hpp"

namespace kernreg::bindings {

using Text = Typed<struct TextTag>;
using Strings = Typed<struct StringsTag>;
using OptionalNumber = Typed<struct OptionalNumberTag>;

// A Curve as JavaScript sees it.
struct CurveData {
  Float64Array x;
  Float64Array y;
  OptionalFloat64Array lower;
  OptionalFloat64Array upper;
  OptionalFloat64Array se;
  OptionalFloat64Array bandwidths;
  double bandwidth = 0;
  OptionalNumber lambda;
  OptionalNumber df;
  OptionalFloat64Array noiseSd;
  double correlation = 0;
  OptionalFloat64Array bounds;
  Text estimator;
  Text kernel;
  int degree = 0;
  int n = 0;
  int dropped = 0;
  Strings warnings;
};

Strings toStrings(std::span<const std::string> strings);
CurveData toCurveData(const Curve& curve);

}  // namespace kernreg::bindings
