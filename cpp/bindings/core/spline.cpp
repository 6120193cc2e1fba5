#include "estimators/spline/spline.hpp"

#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/common/javascript.hpp"
#include "bindings/core/requests.hpp"

namespace kernreg::bindings {
namespace {

// `penalty` holds λ and the degrees of freedom, NaN if not given, and receives those of the fit.
CurveData splineOf(const SampleData& data, const CurveRequest& request, const Float64Array& penalty) {
  const Column given = toColumn(penalty);
  const SplineOptions options{given[0],       given[1],           request.level,
                              request.adjust, request.derivative, request.xUnit};
  const Spline fit = spline(toSample(data), options, toLocations(request));
  copyToArray(std::array{fit.lambda, fit.df}.data(), penalty.as_handle());
  return toCurveData(fit.curve);
}

}  // namespace

EMSCRIPTEN_BINDINGS(spline) {
  emscripten::function("spline", guarded<splineOf>);
}

}  // namespace kernreg::bindings
