#include "bindings/common/enum_names.hpp"
#include "bindings/multivariate/fitted_model.hpp"
#include "models/additive/additive.hpp"
#include "models/metric/learned_metric.hpp"
#include "models/partially_linear/partially_linear.hpp"
#include "models/ridge/kernel_ridge.hpp"
#include "multivariate/linear/linear_algebra.hpp"

namespace kernreg::bindings {
namespace {

using emscripten::val;
using emscripten::vecFromJSArray;
using namespace models;

using MetricSettings = Typed<struct MetricSettingsTag>;
using MetricSummary = Typed<struct MetricSummaryTag>;
using RidgeSettings = Typed<struct RidgeSettingsTag>;
using RidgeSummary = Typed<struct RidgeSummaryTag>;
using PartialSettings = Typed<struct PartialSettingsTag>;
using PartialSummary = Typed<struct PartialSummaryTag>;
using EffectTables = Typed<struct EffectTablesTag>;
using AdditiveSettings = Typed<struct AdditiveSettingsTag>;
using AdditiveSummary = Typed<struct AdditiveSummaryTag>;

constexpr EnumName<MetricForm> metricForms[] = {{MetricForm::automatic, "auto"},
                                                {MetricForm::scalar, "scalar"},
                                                {MetricForm::diagonal, "diagonal"},
                                                {MetricForm::full, "full"},
                                                {MetricForm::lowRank, "low-rank"}};
constexpr EnumName<RidgeKernelKind> ridgeKernels[] = {{RidgeKernelKind::rbf, "rbf"},
                                                      {RidgeKernelKind::laplacian, "laplacian"},
                                                      {RidgeKernelKind::matern, "matern"},
                                                      {RidgeKernelKind::polynomial, "polynomial"},
                                                      {RidgeKernelKind::linear, "linear"}};

val toWarps(std::span<const ColumnScale> scales) {
  val warps = val::array();
  for (std::size_t j = 0; j < scales.size(); ++j) {
    const std::optional<AsinhTransform>& found = scales[j].warp;
    if (!found) continue;
    val warp = val::object();
    warp.set("center", found->centre);
    warp.set("width", found->width);
    warps.set(j, warp);
  }
  return warps;
}

template <class Model>
EffectTables effectsOf(const Model& model) {
  const Effects& effects = model.summary().effects;
  val coefficients = val::array();
  for (const Coefficient& found : effects.coefficients) {
    val row = val::object();
    row.set("column", found.column);
    if (found.level) row.set("level", *found.level);
    row.set("estimate", found.estimate);
    row.set("se", found.standardError);
    row.set("robustSe", found.robustError);
    coefficients.call<void>("push", row);
  }
  val levels = val::array();
  for (const LevelEffect& found : effects.levels) {
    val row = val::object();
    row.set("column", found.column);
    row.set("level", found.level);
    row.set("effect", found.estimate);
    row.set("se", found.standardError);
    row.set("n", found.rows);
    levels.call<void>("push", row);
  }
  EffectTables result(val::object());
  result.set("coefficients", coefficients);
  result.set("levels", levels);
  return result;
}

MetricOptions toMetricOptions(const val& settings) {
  return {toEnum(settings["form"], metricForms), toOptional<int>(settings["rank"]),
          settings["fallback"].as<bool>()};
}

MetricSummary summariseMetric(const LearnedMetric& model) {
  MetricSummary result(val::object());
  result.set("form", toName(model.form(), metricForms));
  result.set("warps", toWarps(model.scales()));
  result.set("matrix", toColumns(transposed(model.matrix())));
  result.set("hasPlane", model.hasPlane());
  return result;
}

RidgeOptions toRidgeOptions(const val& settings) {
  RidgeOptions options{
      .kernel = {toEnum(settings["kernel"], ridgeKernels), settings["nu"].as<double>(),
                 settings["degree"].as<int>(), settings["coef0"].as<double>()},
      .gammas = toOptionals<double>(settings["gammas"]),
      .alpha = toOptional<double>(settings["alpha"]),
      .center = settings["center"].as<bool>(),
      .scale = settings["scale"].as<bool>(),
      .linear = vecFromJSArray<int>(settings["linear"]),
      .landmarkCount = toOptional<std::size_t>(settings["landmarkCount"]),
      .fallback = settings["fallback"].as<bool>(),
  };
  if (!settings["landmarks"].isUndefined()) options.landmarks = toTable(settings["landmarks"]);
  return options;
}

RidgeSummary summariseRidge(const KernelRidge& model) {
  const KernelRidge::Summary& summary = model.summary();
  RidgeSummary result(val::object());
  result.set("gammas", toFloat64Array(summary.gammas));
  result.set("warps", toWarps(model.scales()));
  result.set("alpha", summary.alpha);
  if (summary.landmarks) result.set("landmarks", *summary.landmarks);
  result.set("intercept", summary.intercept);
  result.set("coefficients", toFloat64Array(summary.coefficients));
  result.set("standardErrors", toFloat64Array(summary.standardErrors));
  result.set("sigma", summary.sigma);
  return result;
}

PartiallyLinearOptions toPartialOptions(const val& settings) {
  PartiallyLinearOptions options{vecFromJSArray<int>(settings["linear"]),
                                 vecFromJSArray<int>(settings["smooth"]),
                                 toRegressionOptions(settings["smoothing"])};
  for (const val& smoothing : vecFromJSArray<val>(settings["linearSmoothing"]))
    options.linearSmoothing.push_back(toRegressionOptions(smoothing));
  options.factors = vecFromJSArray<int>(settings["factors"]);
  options.times = vecFromJSArray<int>(settings["times"]);
  return options;
}

PartialSummary summarisePartial(const PartiallyLinear& model) {
  const PartiallyLinearSummary& summary = model.summary();
  PartialSummary result(val::object());
  result.set("bandwidths", toFloat64Array(summary.bandwidths));
  result.set("sigma", summary.sigma);
  return result;
}

AdditiveOptions toAdditiveOptions(const val& settings) {
  return {toOptionals<double>(settings["adjust"]),
          settings["level"].as<double>(),
          settings["points"].as<std::size_t>(),
          settings["cycles"].as<int>(),
          vecFromJSArray<int>(settings["linear"]),
          vecFromJSArray<int>(settings["factors"]),
          toFamily(settings["family"]),
          settings["fallback"].as<bool>(),
          vecFromJSArray<int>(settings["times"])};
}

Columns additiveInterval(const Additive& model, const Columns& locations, double level, bool prediction) {
  return toColumns(model.interval(toTable(locations), toIntervalOptions(level, prediction)));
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
  result.set("dfs", toFloat64Array(summary.dfs));
  result.set("intercept", summary.intercept);
  result.set("sigma", summary.sigma);
  result.set("converged", summary.converged);
  result.set("cycles", summary.cycles);
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(models) {
  using emscripten::register_type;
  register_type<MetricSettings>("{ form: string; rank?: number; fallback: boolean }");
  register_type<MetricSummary>(
      "{ form: string; matrix: Float64Array[]; hasPlane: boolean; "
      "warps: ({ center: number; width: number } | undefined)[] }");
  ModelBinding<LearnedMetric, MetricSettings, toMetricOptions>::bind("LearnedMetric")
      .function("summary", guarded<summariseMetric>)
      .function("transform", guarded<tableAt<LearnedMetric, &LearnedMetric::transform>>);

  register_type<RidgeSettings>(
      "{ kernel: string; nu: number; degree: number; coef0: number; gammas: (number | undefined)[]; "
      "alpha?: number; center: boolean; scale: boolean; linear: number[]; landmarkCount?: number; "
      "landmarks?: Float64Array[]; fallback: boolean }");
  register_type<RidgeSummary>(
      "{ gammas: Float64Array; warps: ({ center: number; width: number } | undefined)[]; "
      "alpha: number; landmarks?: number; intercept: number; "
      "coefficients: Float64Array; standardErrors: Float64Array; sigma: number }");
  ModelBinding<KernelRidge, RidgeSettings, toRidgeOptions>::bind("KernelRidge")
      .function("summary", guarded<summariseRidge>)
      .function("variance", guarded<columnAt<KernelRidge, &KernelRidge::variance>>);

  register_type<EffectTables>(
      "{ coefficients: { column: number; level?: number; estimate: number; se: number; robustSe: number }[]; "
      "levels: { column: number; level: number; effect: number; se: number; n: number }[] }");
  register_type<PartialSettings>(
      "{ linear: number[]; smooth: number[]; smoothing: object; linearSmoothing: object[]; factors: "
      "number[]; "
      "times: number[] }");
  register_type<PartialSummary>("{ bandwidths: Float64Array; sigma: number }");
  ModelBinding<PartiallyLinear, PartialSettings, toPartialOptions>::bind("PartiallyLinear")
      .function("summary", guarded<summarisePartial>)
      .function("effects", guarded<effectsOf<PartiallyLinear>>)
      .function("smooth", guarded<columnAt<PartiallyLinear, &PartiallyLinear::smooth>>);

  register_type<AdditiveSettings>(
      "{ adjust: (number | undefined)[]; level: number; points: number; cycles: number; "
      "linear: number[]; factors: number[]; times: number[]; family: string; fallback: boolean }");
  register_type<AdditiveSummary>(
      "{ terms: { x: Float64Array; y: Float64Array; lower: Float64Array; upper: Float64Array; "
      "se: Float64Array; bandwidth: number; bandwidths?: Float64Array; warnings: string[] }[]; "
      "dfs: Float64Array; intercept: number; sigma: number; converged: boolean; cycles: number }");
  ModelBinding<Additive, AdditiveSettings, toAdditiveOptions>::bind("Additive")
      .function("summary", guarded<summariseAdditive>)
      .function("effects", guarded<effectsOf<Additive>>)
      .function("interval", guarded<additiveInterval>);
}

}  // namespace kernreg::bindings
