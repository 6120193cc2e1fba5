#include "kernreg/curves/smoother.hpp"

#include <emscripten/bind.h>

#include <memory>

#include "bindings/common/guarded.hpp"
#include "bindings/core/requests.hpp"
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

CurveData densityOf(const SampleData& data, const CurveRequest& request) {
  const WeightType type = data.frequency ? WeightType::frequency : WeightType::relative;
  return toCurveData(
      density(toColumn(data.x), toColumn(data.weights), type, Options(request), toLocations(request)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(smoother) {
  emscripten::class_<Smoother>("Smoother")
      .function("smooth", guarded<smoothPrepared>)
      .function("influence", guarded<influence>);
  emscripten::function("density", guarded<densityOf>);
  emscripten::function("prepare", guarded<prepare>);
  emscripten::function("smooth", guarded<smoothOnce>);
}

}  // namespace kernreg::bindings
