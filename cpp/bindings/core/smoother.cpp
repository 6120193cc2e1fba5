#include "kernreg/curves/smoother.hpp"

#include <emscripten/bind.h>

#include <memory>

#include "bindings/common/guarded.hpp"
#include "bindings/core/requests.hpp"

namespace kernreg::bindings {
namespace {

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

  emscripten::class_<Smoother>("Smoother")
      .function("smooth", guarded<smoothPrepared>)
      .function("influence", guarded<influence>)
      .function("selectBandwidth", guarded<selectBandwidth>)
      .function("diagnose", guarded<diagnoseFit>);
  emscripten::function("prepare", guarded<prepare>);
}

}  // namespace kernreg::bindings
