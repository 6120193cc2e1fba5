#include "bindings/multivariate/regress.hpp"

#include <emscripten/bind.h>

#include <memory>

#include "bindings/common/guarded.hpp"
#include "bindings/multivariate/lists.hpp"
#include "bindings/multivariate/tables.hpp"
#include "multivariate/regression/regression.hpp"

namespace kernreg::bindings {
namespace {

using emscripten::val;
using namespace multivariate;

// Enumerations cross as positions in the lists of web/src/multivariate/regress-options.ts.
using Settings = Typed<struct SettingsTag>;
using Summary = Typed<struct SummaryTag>;
using GridSettings = Typed<struct GridSettingsTag>;
using Grid = Typed<struct GridTag>;

std::unique_ptr<Regression> regress(const Data& data, const Settings& settings) {
  return std::make_unique<Regression>(toDataset(data), toRegressionOptions(settings));
}

Summary summary(const Regression& regression) {
  Summary result(val::object());
  result.set("bandwidths", toFloat64Array(regression.bandwidths()));
  result.set("warnings", val::array(regression.warnings()));
  if (const std::optional<double> score = regression.score()) result.set("score", *score);
  return result;
}

Float64Array predict(const Regression& regression, const Columns& locations) {
  return toFloat64Array(regression.predict(toTable(locations)));
}

Columns gradient(const Regression& regression, const Columns& locations) {
  return toColumns(regression.gradient(toTable(locations)));
}

Columns interval(const Regression& regression, const Columns& locations, double level, bool prediction,
                 bool correctBias) {
  using Kind = IntervalOptions::Kind;
  const Band band = regression.interval(
      toTable(locations),
      {.level = level, .kind = prediction ? Kind::prediction : Kind::pointwise, .correctBias = correctBias});
  Columns result(val::array());
  for (const Column* column : {&band.y, &band.lower, &band.upper, &band.standardError})
    result.call<void>("push", toFloat64Array(*column));
  return result;
}

GridRequest::Axis toAxis(const val& axis) {
  GridRequest::Axis result{axis["column"].as<int>(), axis["points"].as<int>()};
  if (const Column ends = toColumn(axis["extent"]); !ends.empty()) result.extent = Extent{ends[0], ends[1]};
  return result;
}

Grid grid(const Regression& regression, const GridSettings& settings) {
  const Surface surface =
      regression.grid({toAxis(settings["axes"][0]), toAxis(settings["axes"][1]),
                       toOptionals<double>(settings["held"]), settings["blank"].as<bool>()});
  Grid result(val::object());
  result.set("x", toFloat64Array(surface.across));
  result.set("y", toFloat64Array(surface.down));
  result.set("values", toFloat64Array(surface.values));
  result.set("held", toFloat64Array(surface.held));
  return result;
}

}  // namespace

RegressionOptions toRegressionOptions(const val& settings) {
  const Column matrix = toColumn(settings["matrix"]);
  return {
      .degree = settings["degree"].as<int>(),
      .kernel = &kernelNamed(settings["kernel"].as<std::string>()),
      .spherical = settings["spherical"].as<bool>(),
      .types = toColumnTypes(settings["types"]),
      .bandwidths = toOptionals<double>(settings["bandwidths"]),
      .matrix = {matrix.begin(), matrix.end()},
      .rule = static_cast<BandwidthRule>(settings["rule"].as<int>()),
      .span = toOptional<double>(settings["span"]),
      .adjust = settings["adjust"].as<double>(),
      .frequencyWeights = settings["frequency"].as<bool>(),
      .family = static_cast<Family>(settings["family"].as<int>()),
      .algorithm = static_cast<Algorithm>(settings["algorithm"].as<int>()),
      .bins = toOptionals<int>(settings["bins"]),
  };
}

EMSCRIPTEN_BINDINGS(regress) {
  emscripten::register_type<Settings>(
      "{ degree: number; kernel: string; spherical: boolean; types: number[]; "
      "bandwidths: (number | undefined)[]; matrix?: number[]; rule: number; span?: number; adjust: number; "
      "frequency: boolean; family: number; algorithm: number; bins: (number | undefined)[] }");
  emscripten::register_type<Summary>("{ bandwidths: Float64Array; warnings: string[]; score?: number }");
  emscripten::register_type<GridSettings>(
      "{ axes: { column: number; points: number; extent?: Float64Array }[]; "
      "held: (number | undefined)[]; blank: boolean }");
  emscripten::register_type<Grid>(
      "{ x: Float64Array; y: Float64Array; values: Float64Array; held: Float64Array }");

  emscripten::class_<Regression>("Regression")
      .function("size", &Regression::size)
      .function("summary", guarded<summary>)
      .function("predict", guarded<predict>)
      .function("gradient", guarded<gradient>)
      .function("interval", guarded<interval>)
      .function("grid", guarded<grid>);
  emscripten::function("regress", guarded<regress>);
}

}  // namespace kernreg::bindings
