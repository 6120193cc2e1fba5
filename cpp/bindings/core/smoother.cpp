#include "smoother/smoother.hpp"

#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/core/held.hpp"
#include "bindings/core/requests.hpp"

namespace kernreg::bindings {
namespace {

Address createSmoother(const SampleData& data) {
  return create<Smoother>(toSample(data));
}

CurveData smoothPrepared(Address smoother, const CurveRequest& request) {
  return toCurveData(held<Smoother>(smoother).smooth(Options(request), toLocations(request)));
}

Float64Array influence(Address smoother, double x0, const CurveRequest& request) {
  return toFloat64Array(held<Smoother>(smoother).influence(x0, Options(request)));
}

// The profile is a curve: the criterion against the bandwidth.
CurveData selectBandwidth(Address smoother, const CurveRequest& request) {
  const Selection& selection = held<Smoother>(smoother).selectBandwidth(Options(request));
  Curve profile;
  profile.x = selection.bandwidths.copy();
  profile.y = selection.criterion.copy();
  profile.bandwidth = selection.bandwidth;
  if (selection.onLimit != 0) profile.warnings.push_back(warningOf(selection));
  return toCurveData(profile);
}

Diagnostics diagnoseFit(Address smoother, const CurveRequest& request) {
  return held<Smoother>(smoother).diagnose(Options(request));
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

  emscripten::function("createSmoother", guarded<createSmoother>);
  emscripten::function("destroySmoother", guarded<destroy<Smoother>>);
  emscripten::function("smoothPrepared", guarded<smoothPrepared>);
  emscripten::function("influence", guarded<influence>);
  emscripten::function("selectBandwidth", guarded<selectBandwidth>);
  emscripten::function("diagnose", guarded<diagnoseFit>);
}

}  // namespace kernreg::bindings
