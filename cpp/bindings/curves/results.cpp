#include "bindings/curves/results.hpp"

#include <emscripten/bind.h>

#include "bindings/common/javascript.hpp"

namespace kernreg::bindings {
namespace {

OptionalNumber toOptionalNumber(std::optional<double> number) {
  return number ? OptionalNumber(emscripten::val(*number)) : OptionalNumber();
}

OptionalFloat64Array toNumbers(const std::optional<std::vector<Jump>>& jumps) {
  if (!jumps) return {};
  Column numbers(5 * jumps->size());
  std::size_t count = 0;
  for (const Jump& jump : *jumps) {
    for (const double number : {jump.x, jump.size, jump.se, jump.lower, jump.upper})
      numbers[count++] = number;
  }
  return OptionalFloat64Array(toFloat64Array(numbers));
}

}  // namespace

Strings toStrings(std::span<const std::string> strings) {
  Strings array(emscripten::val::array());
  for (std::size_t i = 0; i < strings.size(); ++i) array.set(i, strings[i]);
  return array;
}

void push(Arrays& arrays, Values values) {
  arrays.set(lengthOfArray(arrays.as_handle()), toFloat64Array(values));
}

CurveData toCurveData(const Curve& curve) {
  Arrays seasons(emscripten::val::array());
  for (const Season& season : curve.seasons) {
    for (const Values values : {Values(&season.period, 1), Values(season.x), Values(season.y)})
      push(seasons, values);
  }
  std::vector<double> effects;
  for (const auto& [label, effect, se, n] : curve.effects) {
    for (const double number : {label, effect, se, static_cast<double>(n)}) effects.push_back(number);
  }
  const Bounds bounds = curve.bounds.value_or(Bounds());
  const std::array ends{bounds.low, bounds.high};
  return {.x = toFloat64Array(curve.x),
          .y = toFloat64Array(curve.y),
          .lower = toOptionalFloat64Array(curve.lower),
          .upper = toOptionalFloat64Array(curve.upper),
          .se = toOptionalFloat64Array(curve.se),
          .bandwidths = toOptionalFloat64Array(curve.bandwidths),
          .bandwidth = curve.bandwidth,
          .lambda = toOptionalNumber(curve.lambda),
          .df = toOptionalNumber(curve.df),
          .noiseSd = toOptionalFloat64Array(curve.noise ? Values(curve.noise->sd) : Values()),
          .correlation = curve.noise ? curve.noise->correlation : 0,
          .bounds = toOptionalFloat64Array(curve.bounds ? Values(ends) : Values()),
          .seasons = seasons,
          .effects = toOptionalFloat64Array(effects),
          .jumps = toNumbers(curve.jumps),
          .pValue = toOptionalNumber(curve.pValue),
          .estimator = Text(emscripten::val(curve.estimator.c_str())),
          .kernel = Text(emscripten::val(curve.kernel.c_str())),
          .degree = curve.degree,
          .n = static_cast<int>(curve.n),
          .dropped = static_cast<int>(curve.dropped),
          .warnings = toStrings(curve.warnings)};
}

EMSCRIPTEN_BINDINGS(results) {
  emscripten::register_type<Text>("string");
  emscripten::register_type<Strings>("string[]");
  emscripten::register_type<Arrays>("Float64Array[]");
  emscripten::register_type<OptionalNumber>("number | undefined");

  emscripten::value_object<CurveData>("CurveData")
      .field("x", &CurveData::x)
      .field("y", &CurveData::y)
      .field("lower", &CurveData::lower)
      .field("upper", &CurveData::upper)
      .field("se", &CurveData::se)
      .field("bandwidths", &CurveData::bandwidths)
      .field("bandwidth", &CurveData::bandwidth)
      .field("lambda", &CurveData::lambda)
      .field("df", &CurveData::df)
      .field("noiseSd", &CurveData::noiseSd)
      .field("correlation", &CurveData::correlation)
      .field("bounds", &CurveData::bounds)
      .field("seasons", &CurveData::seasons)
      .field("effects", &CurveData::effects)
      .field("jumps", &CurveData::jumps)
      .field("pValue", &CurveData::pValue)
      .field("estimator", &CurveData::estimator)
      .field("kernel", &CurveData::kernel)
      .field("degree", &CurveData::degree)
      .field("n", &CurveData::n)
      .field("dropped", &CurveData::dropped)
      .field("warnings", &CurveData::warnings);
}

}  // namespace kernreg::bindings
