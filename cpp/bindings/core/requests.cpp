#include "bindings/core/requests.hpp"

#include <emscripten/bind.h>

#include "bindings/common/javascript.hpp"

namespace kernreg::bindings {

using emscripten::val;

void KernelCallback::operator()(std::span<double> u) const {
  callWithView(as_handle(), u.data(), u.size());
}

Options::Options(const CurveRequest& request) : function(request.kernelCallback) {
  estimator = Estimator(request.estimator);
  selector = Selector(request.selector);
  family = Family(request.family);
  algorithm = Algorithm(request.algorithm);

  kernel =
      request.kernelCallback.isUndefined() ? namedKernels()[request.kernel] : kernelFromFunction(function);

  degree = request.degree;
  derivative = request.derivative;
  xUnit = request.xUnit;
  bandwidth = request.bandwidth;
  span = request.span;
  neighbors = request.neighbors;
  adjust = request.adjust;
  robust = request.robust;
  allowForCorrelation = request.correlation;
  correctBoundary = request.correctBoundary;
  delta = request.delta;
  bins = request.bins;

  if (request.level > 0) {
    using Method = IntervalOptions::Method;
    interval = {.level = request.level,
                .kind = IntervalOptions::Kind(request.intervalKind),
                .method = request.bootstrap ? Method::bootstrap : Method::analytic,
                .correctBias = request.correctBias,
                .seed = request.seed};
  }
}

Sample toSample(const SampleData& data) {
  return {toColumn(data.x), toColumn(data.y), toColumn(data.weights),
          data.frequency ? WeightType::frequency : WeightType::relative};
}

Locations toLocations(const CurveRequest& request) {
  using Kind = Targets::Kind;
  const Kind kind = request.atData ? Kind::points : request.at.isUndefined() ? Kind::grid : Kind::given;
  return {kind, static_cast<std::size_t>(request.points), toColumn(request.at)};
}

Strings toStrings(std::span<const std::string> strings) {
  Strings array(val::array());
  for (const std::string& text : strings) pushText(array.as_handle(), text.c_str());
  return array;
}

CurveData toCurveData(const Curve& curve) {
  return {.x = toFloat64Array(curve.x),
          .y = toFloat64Array(curve.y),
          .lower = toOptionalFloat64Array(curve.lower),
          .upper = toOptionalFloat64Array(curve.upper),
          .se = toOptionalFloat64Array(curve.se),
          .bandwidths = toOptionalFloat64Array(curve.bandwidths),
          .bandwidth = curve.bandwidth,
          .n = static_cast<int>(curve.rows),
          .dropped = static_cast<int>(curve.dropped),
          .warnings = toStrings(curve.warnings)};
}

EMSCRIPTEN_BINDINGS(requests) {
  emscripten::register_type<KernelCallback>("((u: Float64Array) => void) | undefined");
  emscripten::register_type<Strings>("string[]");

  emscripten::value_object<SampleData>("SampleData")
      .field("x", &SampleData::x)
      .field("y", &SampleData::y)
      .field("weights", &SampleData::weights)
      .field("frequency", &SampleData::frequency);

  emscripten::value_object<CurveRequest>("CurveRequest")
      .field("estimator", &CurveRequest::estimator)
      .field("kernel", &CurveRequest::kernel)
      .field("kernelCallback", &CurveRequest::kernelCallback)
      .field("degree", &CurveRequest::degree)
      .field("derivative", &CurveRequest::derivative)
      .field("xUnit", &CurveRequest::xUnit)
      .field("selector", &CurveRequest::selector)
      .field("bandwidth", &CurveRequest::bandwidth)
      .field("span", &CurveRequest::span)
      .field("neighbors", &CurveRequest::neighbors)
      .field("adjust", &CurveRequest::adjust)
      .field("robust", &CurveRequest::robust)
      .field("family", &CurveRequest::family)
      .field("correlation", &CurveRequest::correlation)
      .field("correctBoundary", &CurveRequest::correctBoundary)
      .field("delta", &CurveRequest::delta)
      .field("algorithm", &CurveRequest::algorithm)
      .field("bins", &CurveRequest::bins)
      .field("level", &CurveRequest::level)
      .field("intervalKind", &CurveRequest::intervalKind)
      .field("bootstrap", &CurveRequest::bootstrap)
      .field("correctBias", &CurveRequest::correctBias)
      .field("seed", &CurveRequest::seed)
      .field("points", &CurveRequest::points)
      .field("at", &CurveRequest::at)
      .field("atData", &CurveRequest::atData);

  emscripten::value_object<CurveData>("CurveData")
      .field("x", &CurveData::x)
      .field("y", &CurveData::y)
      .field("lower", &CurveData::lower)
      .field("upper", &CurveData::upper)
      .field("se", &CurveData::se)
      .field("bandwidths", &CurveData::bandwidths)
      .field("bandwidth", &CurveData::bandwidth)
      .field("n", &CurveData::n)
      .field("dropped", &CurveData::dropped)
      .field("warnings", &CurveData::warnings);
}

}  // namespace kernreg::bindings
