#include "bindings/multivariate/fitted_model.hpp"
#include "multivariate/regression/regression.hpp"

namespace kernreg::bindings {
namespace {

using emscripten::val;
using namespace multivariate;

using Summary = Typed<struct SummaryTag>;
using GridSettings = Typed<struct GridSettingsTag>;
using Grid = Typed<struct GridTag>;

Summary summary(const Regression& regression) {
  Summary result(val::object());
  result.set("bandwidths", toFloat64Array(regression.bandwidths()));
  if (const std::optional<double> score = regression.score()) result.set("score", *score);
  return result;
}

Columns interval(const Regression& regression, const Columns& locations, double level, bool prediction,
                 bool correctBias) {
  const Band band =
      regression.interval(toTable(locations), toIntervalOptions(level, prediction, correctBias));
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

EMSCRIPTEN_BINDINGS(regress) {
  emscripten::register_type<Summary>("{ bandwidths: Float64Array; score?: number }");
  emscripten::register_type<GridSettings>(
      "{ axes: { column: number; points: number; extent?: Float64Array }[]; "
      "held: (number | undefined)[]; blank: boolean }");
  emscripten::register_type<Grid>(
      "{ x: Float64Array; y: Float64Array; values: Float64Array; held: Float64Array }");

  ModelBinding<Regression, RegressionSettings, toRegressionOptions>::bind("Regression")
      .function("summary", guarded<summary>)
      .function("gradient", guarded<tableAt<Regression, &Regression::gradient>>)
      .function("interval", guarded<interval>)
      .function("grid", guarded<grid>);
}

}  // namespace kernreg::bindings
