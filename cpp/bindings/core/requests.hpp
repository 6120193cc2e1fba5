#pragma once

#include <string>

#include "bindings/common/arrays.hpp"
#include "estimators/options.hpp"
#include "smoother/layout.hpp"

// The one-predictor types as JavaScript sees them, and their conversions.
namespace kernreg::bindings {

// Replaces each u by K(u).
struct KernelCallback : Typed<struct KernelCallbackTag> {
  using Typed::Typed;
  void operator()(std::span<double> u) const;
};

using Strings = Typed<struct StringsTag>;

struct SampleData {
  Float64Array x;
  Float64Array y;
  OptionalFloat64Array weights;
  bool frequency = false;
};

// A choice is its place in the enumeration, or among the named kernels, as web/src/smooth/choices.ts lists
// them. A number that was not given is 0.
struct CurveRequest {
  int estimator = 0;
  int kernel = 0;
  KernelCallback kernelCallback;
  int degree = 0;
  int derivative = 0;
  double xUnit = 1;
  int selector = 0;
  double bandwidth = 0;
  double span = 0;
  double neighbors = 0;
  double adjust = 1;
  int robust = 0;
  int family = 0;
  bool correlation = true;
  bool correctBoundary = true;
  double delta = 0;
  int algorithm = 0;
  int bins = 0;

  double level = 0;
  int intervalKind = 0;
  bool bootstrap = false;
  bool correctBias = true;
  unsigned seed = 0;

  int points = 0;
  OptionalFloat64Array at;
  bool atData = false;
};

struct CurveData {
  Float64Array x;
  Float64Array y;
  OptionalFloat64Array lower;
  OptionalFloat64Array upper;
  OptionalFloat64Array se;
  OptionalFloat64Array bandwidths;
  double bandwidth = 0;
  int n = 0;
  int dropped = 0;
  Strings warnings;
};

// A request's options, with the kernel function that they may point to.
struct Options : SmoothOptions {
  explicit Options(const CurveRequest& request);
  Options(const Options&) = delete;

  KernelFunction function;
};

Sample toSample(const SampleData& data);
Locations toLocations(const CurveRequest& request);
CurveData toCurveData(const Curve& curve);
Strings toStrings(std::span<const std::string> strings);

}  // namespace kernreg::bindings
