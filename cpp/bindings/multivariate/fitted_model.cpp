#include "bindings/multivariate/fitted_model.hpp"

#include "models/validation/partial_dependence.hpp"

namespace kernreg::bindings {
namespace {

using emscripten::val;
using models::CrossValidation;

using Warnings = Typed<struct WarningsTag>;
using DependenceSettings = Typed<struct DependenceSettingsTag>;
using Curves = Typed<struct CurvesTag>;

Warnings warnings(const FittedModel& model) {
  return Warnings(val::array(model.warnings()));
}

Curves partialDependence(const FittedModel& model, const Columns& rows, const DependenceSettings& settings) {
  const models::PartialDependenceOptions options{emscripten::vecFromJSArray<int>(settings["columns"]),
                                                 settings["points"].as<int>(),
                                                 settings["maxRows"].as<std::size_t>()};
  Curves curves(val::array());
  for (const auto& [x, y] : models::partialDependence(model, toTable(rows), options)) {
    val curve = val::object();
    curve.set("x", toFloat64Array(x));
    curve.set("y", toFloat64Array(y));
    curves.call<void>("push", curve);
  }
  return curves;
}

}  // namespace

EMSCRIPTEN_BINDINGS(fitted_model) {
  emscripten::register_type<Warnings>("string[]");
  emscripten::register_type<DependenceSettings>("{ columns: number[]; points: number; maxRows: number }");
  emscripten::register_type<Curves>("{ x: Float64Array; y: Float64Array }[]");
  emscripten::value_object<CrossValidation>("CrossValidation")
      .field("rmse", &CrossValidation::rmse)
      .field("r2", &CrossValidation::r2);
  emscripten::class_<FittedModel>("FittedModel")
      .function("size", &FittedModel::size)
      .function("linearShare", &FittedModel::linearShare)
      .function("warnings", guarded<warnings>)
      .function("predict", guarded<columnAt<FittedModel, &FittedModel::predict>>)
      .function("partialDependence", guarded<partialDependence>);
}

}  // namespace kernreg::bindings
