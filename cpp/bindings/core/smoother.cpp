#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/curves/requests.hpp"
#include "bindings/curves/results.hpp"
#include "smoother/calls.hpp"
#include "smoother/quantiles.hpp"

namespace kernreg::bindings {
namespace {

using LevelCurves = Typed<struct LevelCurvesTag>;

struct SelectionData {
  double bandwidth = 0;
  Float64Array bandwidths;
  Float64Array criterion;
  Strings warnings;
};

std::unique_ptr<PreparedSample> prepare(const SampleData& data) {
  return std::make_unique<PreparedSample>(SortedSample(data.toSample(/*mayBeCausal=*/true)));
}

CurveData smoothPrepared(PreparedSample& data, const Request& request) {
  return toCurveData(smooth(data, RequestOptions(request)));
}

LevelCurves quantilesOfPrepared(PreparedSample& data, const Float64Array& levels, const Request& request) {
  LevelCurves curves(emscripten::val::array());
  for (const Curve& curve : quantiles(data, toColumn(levels), RequestOptions(request)))
    curves.call<void>("push", toCurveData(curve));
  return curves;
}

LevelCurves quantilesOnce(const SampleData& data, const Float64Array& levels, const Request& request) {
  return quantilesOfPrepared(*prepare(data), levels, request);
}

Float64Array influenceAt(PreparedSample& data, double x0, const Request& request) {
  return toFloat64Array(influence(data, x0, RequestOptions(request)));
}

SelectionData select(PreparedSample& data, const Request& request) {
  const BandwidthSelection found = selectBandwidth(data, RequestOptions(request));
  return {found.bandwidth, toFloat64Array(found.bandwidths), toFloat64Array(found.criterion),
          toStrings(found.warnings)};
}

Diagnostics diagnoseFit(PreparedSample& data, const Request& request) {
  return diagnose(data, RequestOptions(request));
}

}  // namespace

EMSCRIPTEN_BINDINGS(smoother) {
  emscripten::register_type<LevelCurves>("CurveData[]");

  emscripten::value_object<SelectionData>("SelectionData")
      .field("bandwidth", &SelectionData::bandwidth)
      .field("bandwidths", &SelectionData::bandwidths)
      .field("criterion", &SelectionData::criterion)
      .field("warnings", &SelectionData::warnings);

  emscripten::value_object<Diagnostics>("Diagnostics")
      .field("bandwidth", &Diagnostics::bandwidth)
      .field("df", &Diagnostics::df)
      .field("sigma", &Diagnostics::sigma)
      .field("r2", &Diagnostics::r2)
      .field("cv", &Diagnostics::cv)
      .field("gcv", &Diagnostics::gcv)
      .field("aicc", &Diagnostics::aicc)
      .field("autocorrelation", &Diagnostics::autocorrelation);

  emscripten::class_<PreparedSample>("PreparedSample")
      .function("smooth", guarded<smoothPrepared>)
      .function("quantiles", guarded<quantilesOfPrepared>)
      .function("influence", guarded<influenceAt>)
      .function("selectBandwidth", guarded<select>)
      .function("diagnose", guarded<diagnoseFit>);
  emscripten::function("prepare", guarded<prepare>);
  emscripten::function("quantiles", guarded<quantilesOnce>);
}

}  // namespace kernreg::bindings
