#include "kernreg/curves/smoother.hpp"

#include <emscripten/bind.h>

#include <memory>

#include "bindings/common/guarded.hpp"
#include "bindings/core/requests.hpp"
#include "kernreg/bandwidth/asymptotics.hpp"
#include "kernreg/curves/density_curve.hpp"

namespace kernreg::bindings {
namespace {

CurveData smoothOnce(const SampleData& data, const CurveRequest& request) {
  return toCurveData(smooth(toSample(data), Options(request), toLocations(request)));
}

std::unique_ptr<Smoother> prepare(const SampleData& data) {
  return std::make_unique<Smoother>(toSample(data));
}

CurveData smoothPrepared(Smoother& smoother, const CurveRequest& request) {
  return toCurveData(smoother.smooth(Options(request), toLocations(request)));
}

Float64Array influence(Smoother& smoother, double x0, const CurveRequest& request) {
  return toFloat64Array(smoother.influence(x0, Options(request)));
}

// The profile is a curve: the criterion against the bandwidth.
CurveData selectBandwidth(Smoother& smoother, const CurveRequest& request) {
  const Selection& selection = smoother.selectBandwidth(Options(request));
  Curve profile;
  profile.x = selection.bandwidths.copy();
  profile.y = selection.criterion.copy();
  profile.bandwidth = selection.bandwidth;
  if (selection.onLimit != 0) profile.warnings.push_back(warningOf(selection));
  return toCurveData(profile);
}

Diagnostics diagnoseFit(Smoother& smoother, const CurveRequest& request) {
  return smoother.diagnose(Options(request));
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

EMSCRIPTEN_BINDINGS(smoother) {
  emscripten::value_object<Diagnostics>("Diagnostics")
      .field("bandwidth", &Diagnostics::bandwidth)
      .field("df", &Diagnostics::df)
      .field("sigma", &Diagnostics::sigma)
      .field("r2", &Diagnostics::r2)
      .field("cv", &Diagnostics::cv)
      .field("gcv", &Diagnostics::gcv)
      .field("aicc", &Diagnostics::aicc)
      .field("autocorrelation", &Diagnostics::autocorrelation);
  emscripten::value_object<Asymptotics>("Asymptotics")
      .field("bias", &Asymptotics::bias)
      .field("variance", &Asymptotics::variance)
      .field("mse", &Asymptotics::mse)
      .field("optimalBandwidth", &Asymptotics::optimalBandwidth);

  emscripten::class_<Smoother>("Smoother")
      .function("smooth", guarded<smoothPrepared>)
      .function("influence", guarded<influence>)
      .function("selectBandwidth", guarded<selectBandwidth>)
      .function("diagnose", guarded<diagnoseFit>);
  emscripten::function("asymptotics", guarded<asymptoticsOf>);
  emscripten::function("density", guarded<densityOf>);
  emscripten::function("prepare", guarded<prepare>);
  emscripten::function("smooth", guarded<smoothOnce>);
}

}  // namespace kernreg::bindings
