#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/curves/requests.hpp"
#include "bindings/curves/results.hpp"
#include "difference/difference.hpp"
#include "smoother/calls.hpp"

namespace kernreg::bindings {
namespace {

CurveData densityOf(const SampleData& data, const Request& request) {
  return toCurveData(
      density(toColumn(data.x), toColumn(data.weights), data.weightType(), RequestOptions(request)));
}

// The trend, the remainder, the periods, and then each season.
Arrays decompositionOf(const SampleData& data, const Request& request) {
  PreparedSample rows(data.toSample());
  const Decomposition parts = decompose(rows, RequestOptions(request));
  Arrays arrays(emscripten::val::array());
  for (const auto* values : {&parts.trend, &parts.remainder, &parts.periods}) push(arrays, *values);
  for (const std::vector<double>& season : parts.seasons) push(arrays, season);
  return arrays;
}

// `by` is 0 for the first group's rows, and 1 for the second's.
CurveData differenceOf(const SampleData& data, const Float64Array& by, const Request& request) {
  return toCurveData(difference({toColumn(data.x),
                                 toColumn(data.y),
                                 toColumn(data.weights),
                                 data.weightType(),
                                 data.optionalColumns(),
                                 toColumn(by),
                                 {0, 1}},
                                RequestOptions(request)));
}

Asymptotics asymptoticsOf(const Request& request, double n, double variance, double density,
                          double densitySlope, const Float64Array& derivatives, bool randomDesign) {
  const Column values = toColumn(derivatives);
  return asymptotics(RequestOptions(request), {n, variance, density, densitySlope, values, randomDesign});
}

}  // namespace

Plan planSmooth(const Options& options, GivenColumns columns) {
  return {options, "smooth", columns, allMethods()};
}

EMSCRIPTEN_BINDINGS(functions) {
  emscripten::value_object<Asymptotics>("Asymptotics")
      .field("bias", &Asymptotics::bias)
      .field("variance", &Asymptotics::variance)
      .field("mse", &Asymptotics::mse)
      .field("optimalBandwidth", &Asymptotics::optimalBandwidth);

  emscripten::function("asymptotics", guarded<asymptoticsOf>);
  emscripten::function("decompose", guarded<decompositionOf>);
  emscripten::function("difference", guarded<differenceOf>);
  emscripten::function("density", guarded<densityOf>);
}

}  // namespace kernreg::bindings
