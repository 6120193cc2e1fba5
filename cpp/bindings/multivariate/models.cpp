#include <emscripten/bind.h>

#include <memory>

#include "bindings/common/guarded.hpp"
#include "bindings/multivariate/lists.hpp"
#include "bindings/multivariate/regress.hpp"
#include "bindings/multivariate/tables.hpp"
#include "models/additive/additive.hpp"
#include "models/metric/learned_metric.hpp"
#include "models/partially_linear/partially_linear.hpp"
#include "models/ridge/kernel_ridge.hpp"
#include "models/shared/linear_algebra.hpp"

// Enumerations cross as positions in the lists of each model's file in web/src/multivariate/.
namespace kernreg::bindings {
namespace {

using emscripten::val;
using namespace models;

using Positions = Typed<struct PositionsTag>;
using SettingsList = Typed<struct SettingsListTag>;
using MetricSummary = Typed<struct MetricSummaryTag>;
using RidgeSettings = Typed<struct RidgeSettingsTag>;
using RidgeSummary = Typed<struct RidgeSummaryTag>;
using PartialSummary = Typed<struct PartialSummaryTag>;
using AdditiveSettings = Typed<struct AdditiveSettingsTag>;
using AdditiveSummary = Typed<struct AdditiveSummaryTag>;

std::vector<int> toPositions(const val& list) {
  const Buffer<int> positions = toBuffer<int>(list);
  return {positions.begin(), positions.end()};
}

val toWarps(std::span<const ColumnScale> scales) {
  val warps = val::array();
  for (std::size_t j = 0; j < scales.size(); ++j) {
    const std::optional<Warp>& found = scales[j].warp;
    if (!found) continue;
    val warp = val::object();
    warp.set("center", found->centre);
    warp.set("width", found->width);
    warps.set(j, warp);
  }
  return warps;
}

template <class Model, Column (Model::*Method)(const Table&) const>
Float64Array atLocations(const Model& model, const Columns& locations) {
  return toFloat64Array((model.*Method)(toTable(locations)));
}

template <class Model>
emscripten::class_<Model> bindModel(const char* name) {
  emscripten::class_<Model> binding(name);
  binding.function("size", &Model::size).function("predict", guarded<atLocations<Model, &Model::predict>>);
  return binding;
}

std::unique_ptr<LearnedMetric> learnMetric(const Data& data, int form, int rank) {
  return std::make_unique<LearnedMetric>(toDataset(data), MetricOptions{static_cast<MetricForm>(form), rank});
}

MetricSummary summariseMetric(const LearnedMetric& model) {
  MetricSummary result(val::object());
  result.set("form", static_cast<int>(model.form()));
  result.set("warps", toWarps(model.scales()));
  result.set("matrix", toColumns(transposed(model.matrix())));
  result.set("warnings", val::array(model.warnings()));
  return result;
}

Columns transform(const LearnedMetric& model, const Columns& locations) {
  return toColumns(model.transform(toTable(locations)));
}

std::unique_ptr<KernelRidge> kernelRidge(const Data& data, const RidgeSettings& settings) {
  RidgeOptions options{
      .kernel = {static_cast<RidgeKernelKind>(settings["kernel"].as<int>()), settings["nu"].as<double>(),
                 settings["degree"].as<int>(), settings["coef0"].as<double>()},
      .gammas = toOptionals<double>(settings["gammas"]),
      .alpha = toOptional<double>(settings["alpha"]),
      .center = settings["center"].as<bool>(),
      .scale = settings["scale"].as<bool>(),
      .linear = toPositions(settings["linear"]),
      .landmarkCount = toOptional<std::size_t>(settings["landmarkCount"]),
  };
  if (!settings["landmarks"].isUndefined()) options.landmarks = toTable(Columns(settings["landmarks"]));
  return std::make_unique<KernelRidge>(toDataset(data), std::move(options));
}

RidgeSummary summariseRidge(const KernelRidge& model) {
  const KernelRidge::Summary& summary = model.summary();
  RidgeSummary result(val::object());
  result.set("gammas", toFloat64Array(summary.gammas));
  result.set("warps", toWarps(model.scales()));
  result.set("alpha", summary.alpha);
  result.set("landmarks", summary.landmarks);
  result.set("intercept", summary.intercept);
  result.set("coefficients", toFloat64Array(summary.coefficients));
  result.set("standardErrors", toFloat64Array(summary.standardErrors));
  result.set("sigma", summary.sigma);
  result.set("warnings", val::array(summary.warnings));
  return result;
}

// `smoothings` is for y, and then perhaps for each linear column.
std::unique_ptr<PartiallyLinear> partiallyLinear(const Data& data, const Positions& linear,
                                                 const Positions& smooth, const SettingsList& smoothings) {
  PartiallyLinearOptions options{toPositions(linear), toPositions(smooth),
                                 toRegressionOptions(smoothings[0])};
  for (int j = 1; j < smoothings["length"].as<int>(); ++j)
    options.linearSmoothing.push_back(toRegressionOptions(smoothings[j]));
  return std::make_unique<PartiallyLinear>(toDataset(data), options);
}

PartialSummary summarisePartial(const PartiallyLinear& model) {
  const PartiallyLinear::Summary& summary = model.summary();
  PartialSummary result(val::object());
  result.set("coefficients", toFloat64Array(summary.coefficients));
  result.set("standardErrors", toFloat64Array(summary.standardErrors));
  result.set("robustErrors", toFloat64Array(summary.robustErrors));
  result.set("bandwidths", toFloat64Array(summary.bandwidths));
  result.set("sigma", summary.sigma);
  result.set("warnings", val::array(summary.warnings));
  return result;
}

std::unique_ptr<Additive> additive(const Data& data, const AdditiveSettings& settings) {
  return std::make_unique<Additive>(
      toDataset(data),
      AdditiveOptions{toOptionals<double>(settings["adjust"]), settings["level"].as<double>(),
                      settings["points"].as<std::size_t>(), settings["cycles"].as<int>()});
}

val toTerm(const Curve& curve) {
  val term = val::object();
  term.set("x", toFloat64Array(curve.x));
  term.set("y", toFloat64Array(curve.y));
  term.set("lower", toFloat64Array(curve.lower));
  term.set("upper", toFloat64Array(curve.upper));
  term.set("se", toFloat64Array(curve.se));
  term.set("bandwidth", curve.bandwidth);
  if (!curve.bandwidths.empty()) term.set("bandwidths", toFloat64Array(curve.bandwidths));
  term.set("warnings", val::array(curve.warnings));
  return term;
}

AdditiveSummary summariseAdditive(const Additive& model) {
  const Additive::Summary& summary = model.summary();
  val terms = val::array();
  for (const Curve& curve : summary.terms) terms.call<void>("push", toTerm(curve));
  AdditiveSummary result(val::object());
  result.set("terms", terms);
  result.set("freedoms", toFloat64Array(summary.freedoms));
  result.set("intercept", summary.intercept);
  result.set("sigma", summary.sigma);
  result.set("converged", summary.converged);
  result.set("cycles", summary.cycles);
  result.set("warnings", val::array(summary.warnings));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(models) {
  using emscripten::register_type;
  register_type<Positions>("number[]");
  register_type<SettingsList>("Parameters<EmbindModule['regress']>[1][]");
  register_type<MetricSummary>(
      "{ form: number; matrix: Float64Array[]; "
      "warps: ({ center: number; width: number } | undefined)[]; warnings: string[] }");
  register_type<RidgeSettings>(
      "{ kernel: number; nu: number; degree: number; coef0: number; gammas: (number | undefined)[]; "
      "alpha?: number; center: boolean; scale: boolean; linear: number[]; landmarkCount?: number; "
      "landmarks?: Float64Array[] }");
  register_type<RidgeSummary>(
      "{ gammas: Float64Array; warps: ({ center: number; width: number } | undefined)[]; "
      "alpha: number; landmarks: number; intercept: number; "
      "coefficients: Float64Array; standardErrors: Float64Array; sigma: number; warnings: string[] }");
  register_type<PartialSummary>(
      "{ coefficients: Float64Array; standardErrors: Float64Array; robustErrors: Float64Array; "
      "bandwidths: Float64Array; sigma: number; warnings: string[] }");
  register_type<AdditiveSettings>(
      "{ adjust: (number | undefined)[]; level: number; points: number; cycles: number }");
  register_type<AdditiveSummary>(
      "{ terms: { x: Float64Array; y: Float64Array; lower: Float64Array; upper: Float64Array; "
      "se: Float64Array; bandwidth: number; bandwidths?: Float64Array; warnings: string[] }[]; "
      "freedoms: Float64Array; intercept: number; sigma: number; converged: boolean; cycles: number; "
      "warnings: string[] }");

  bindModel<LearnedMetric>("LearnedMetric")
      .function("summary", guarded<summariseMetric>)
      .function("transform", guarded<transform>);
  bindModel<KernelRidge>("KernelRidge")
      .function("summary", guarded<summariseRidge>)
      .function("variance", guarded<atLocations<KernelRidge, &KernelRidge::variance>>);
  bindModel<PartiallyLinear>("PartiallyLinear")
      .function("summary", guarded<summarisePartial>)
      .function("smooth", guarded<atLocations<PartiallyLinear, &PartiallyLinear::smooth>>);
  bindModel<Additive>("Additive").function("summary", guarded<summariseAdditive>);

  emscripten::function("learnMetric", guarded<learnMetric>);
  emscripten::function("kernelRidge", guarded<kernelRidge>);
  emscripten::function("partiallyLinear", guarded<partiallyLinear>);
  emscripten::function("additive", guarded<additive>);
}

}  // namespace kernreg::bindings
