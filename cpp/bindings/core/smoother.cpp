#include "kernreg/curves/smoother.hpp"

#include <emscripten/bind.h>

#include <memory>

#include "bindings/common/guarded.hpp"
#include "bindings/core/requests.hpp"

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

}  // namespace

EMSCRIPTEN_BINDINGS(smoother) {
  emscripten::class_<Smoother>("Smoother").function("smooth", guarded<smoothPrepared>);
  emscripten::function("prepare", guarded<prepare>);
  emscripten::function("smooth", guarded<smoothOnce>);
}

}  // namespace kernreg::bindings
