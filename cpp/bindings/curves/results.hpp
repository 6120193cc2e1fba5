#pragma once

#include <string>

#include "bindings/common/arrays.hpp"
#include "kernreg/results.hpp"

namespace kernreg::bindings {

using Text = Typed<struct TextTag>;
using Strings = Typed<struct StringsTag>;
using Arrays = Typed<struct ArraysTag>;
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
  // For each season in turn: its period, its x and its y.
  Arrays seasons;
  // For each label in turn: the four numbers of its Effect.
  OptionalFloat64Array effects;
  // The five numbers of each Jump in turn.
  OptionalFloat64Array jumps;
  OptionalNumber pValue;
  Text estimator;
  Text kernel;
  int degree = 0;
  int n = 0;
  int dropped = 0;
  Strings warnings;
};

Strings toStrings(std::span<const std::string> strings);
void push(Arrays& arrays, Values values);
CurveData toCurveData(const Curve& curve);

}  // namespace kernreg::bindings
