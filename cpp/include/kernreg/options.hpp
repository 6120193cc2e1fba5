#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace kernreg {

enum class WeightType { relative, frequency };
enum class Family { gaussian, binomial, poisson };
enum class Correlation { automatic, none };
enum class Boundary { correct, none };
enum class AxisScale { linear, log };
enum class Direction { increasing, decreasing };
enum class Algorithm { exact, binned, direct };

// A caller's own kernel. It replaces each u by K(u).
using KernelFunction = std::function<void(std::span<double> u)>;

// As `at`, it asks for one value an input row.
struct AtData {};

// The least and greatest values that a curve may take.
struct Bounds {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  bool operator==(const Bounds&) const = default;
};

struct IntervalOptions {
  enum class Kind { pointwise, simultaneous, prediction };
  enum class Method { analytic, bootstrap };

  double level = 0.95;
  Kind kind = Kind::pointwise;
  Method method = Method::analytic;
  // Whether the interval is for the true curve, or for the estimate's own expectation.
  bool correctBias = true;
  // For the bootstrap.
  std::optional<std::uint32_t> seed = {};

  bool operator==(const IntervalOptions&) const = default;
};

// The options of a curve, with the names, defaults and rules of the manual's reference. One that is out of
// range, or that the estimator does not take, is an error.
struct Options {
  // "adaptive" unless another option asks for "local-polynomial".
  std::optional<std::string> estimator = {};
  std::optional<std::variant<std::string, KernelFunction>> kernel = {};
  std::optional<int> degree = {};

  // In units of x, or "auto" or a selector's name. With `span` or `neighbors` too, the wider window is used.
  std::optional<std::variant<double, std::string>> bandwidth = {};
  std::optional<double> span = {};
  std::optional<double> neighbors = {};
  // A spline's penalty, or the degrees of freedom that it must leave.
  std::optional<double> lambda = {};
  std::optional<double> df = {};
  // Multiplies whatever bandwidth results.
  double adjust = 1;

  int derivative = 0;
  // Derivatives are per this much x.
  std::optional<double> per = {};

  // The number of bisquare reweightings.
  std::optional<int> robust = {};
  Family family = Family::gaussian;
  // Or "auto", which the default curve has unless told otherwise, or "none".
  std::optional<std::variant<Bounds, std::string>> bounds = {};
  // The periods of the cycles to take out. Or "auto", which the default curve has unless told otherwise, or
  // "none".
  std::optional<std::variant<std::vector<double>, std::string>> season = {};
  // Whether each value rests only on the rows at or before its x.
  bool causal = false;
  // The x at which the curve may jump, or "auto". A row at a break belongs to its right.
  std::optional<std::variant<std::span<const double>, std::string>> breaks = {};
  // The curve never turns back.
  std::optional<Direction> monotone = {};
  std::optional<IntervalOptions> interval = {};
  // Whether automatic bandwidths and intervals allow for serially correlated noise.
  Correlation correlation = Correlation::automatic;

  // With `log`, the fit and the grid go along the natural logarithm of x, which is then the bandwidth's unit.
  AxisScale xScale = AxisScale::linear;
  // x wraps round after this much.
  std::optional<double> period = {};
  // Whether x is epoch milliseconds. A bandwidth that looks meant for another unit is then refused.
  bool temporal = false;

  // For Priestley–Chao and Gasser–Müller.
  std::optional<Boundary> boundary = {};
  // For LOWESS: rows within this distance of the last fit are interpolated.
  std::optional<double> delta = {};
  Algorithm algorithm = Algorithm::exact;
  std::optional<int> bins = {};

  // The size of an even grid, or else locations in any order.
  std::optional<int> points = {};
  std::optional<std::variant<std::span<const double>, AtData>> at = {};
};

// What a Tracker takes beside the options of its curve.
struct TrackerOptions {
  // The most values that its history holds, and the greatest length of x that they span.
  std::optional<std::size_t> keep = {};
  std::optional<double> keepLength = {};
  WeightType weightType = WeightType::relative;
};

}  // namespace kernreg
