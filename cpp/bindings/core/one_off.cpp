// The calls that keep nothing.

#include <emscripten/bind.h>

#include "bandwidth/asymptotics.hpp"
#include "bindings/common/guarded.hpp"
#include "bindings/core/requests.hpp"
#include "smoother/density_curve.hpp"
#include "smoother/smoother.hpp"

namespace kernreg::bindings {
namespace {

CurveData smoothOnce(const SampleData& data, const CurveRequest& request) {
  return toCurveData(smooth(toSample(data), Options(request), toLocations(request)));
}

Asymptotics asymptoticsOf(const CurveRequest& request, double n, double variance, double density,
                          double densitySlope, const Float64Array& derivatives, bool randomDesign) {
  const Column values = toColumn(derivatives);
  return asymptotics(Options(request), {n, variance, density, densitySlope, values, randomDesign});
}

CurveData densityOf(const SampleData& data, const CurveRequest& request) {
  const WeightType type = data.frequency ? WeightType::frequency : WeightType::relative;
  return toCurveData(
      density(toColumn(data.x), toColumn(data.weights), type, Options(request), toLocations(request)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(oneOff) {
  emscripten::value_object<Asymptotics>("Asymptotics")
      .field("bias", &Asymptotics::bias)
      .field("variance", &Asymptotics::variance)
      .field("mse", &Asymptotics::mse)
      .field("optimalBandwidth", &Asymptotics::optimalBandwidth);

  emscripten::function("asymptotics", guarded<asymptoticsOf>);
  emscripten::function("density", guarded<densityOf>);
  emscripten::function("smooth", guarded<smoothOnce>);
}

}  // namespace kernreg::bindings
