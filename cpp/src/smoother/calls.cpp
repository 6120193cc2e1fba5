#include "smoother/calls.hpp"

#include "numerics/error.hpp"
#include "smoother/layout.hpp"

namespace kernreg {
namespace {

Plan planFor(const PreparedSample& data, std::string_view call, const Options& options) {
  return {options, call, GivenColumns::of(data.facts()), estimatorTable()};
}

Layout layoutFor(const Options& options, Estimator& estimator, PreparedSample& data) {
  if (!options.at) return {estimator.domain(), options.points};
  if (const auto* locations = std::get_if<Values>(&*options.at)) return Layout(*locations);
  return Layout(data.sorted());
}

}  // namespace

Curve fitCurve(PreparedSample& data, const Plan& plan) {
  const EstimatorPointer estimator = plan.create(data);
  const Layout layout = layoutFor(plan.options().given, *estimator, data);
  Curve curve = layout.arrange(estimator->fit(layout.targets()));
  plan.label(curve);
  curve.n = data.facts().rows;
  curve.dropped = data.facts().inputRows - curve.n;
  return curve;
}

Curve smooth(PreparedSample& data, const Options& options) {
  return fitCurve(data, planFor(data, "smooth", options));
}

Curve density(Column x, Column weights, WeightType weightType, const Options& options) {
  Column noResponse(x.size(), 0);
  PreparedSample data(Sample(std::move(x), std::move(noResponse), std::move(weights), weightType));
  return fitCurve(data, planFor(data, "density", options));
}

std::vector<double> influence(PreparedSample& data, double x0, const Options& options) {
  if (!std::isfinite(x0)) fail(ErrorCode::invalidData, {"x0 must be finite, not ", x0, "."});
  const Column byRow = planFor(data, "influence", options).create(data)->weights(x0);
  const SortedSample& sample = data.sorted();
  std::vector<double> weights(sample.inputRows, notANumber);
  for (std::size_t row = 0; row < sample.rows; ++row) weights[sample.inputRow[row]] = byRow[row];
  return weights;
}

BandwidthSelection selectBandwidth(PreparedSample& data, const Options& options) {
  return planFor(data, "selectBandwidth", options).create(data)->selectBandwidth();
}

Diagnostics diagnose(PreparedSample& data, const Options& options) {
  return planFor(data, "diagnose", options).create(data)->diagnose();
}

Asymptotics asymptotics(const Options& options, const AsymptoticSetting& setting) {
  const Plan plan(options, "asymptotics", {}, estimatorTable());
  const ResolvedOptions& resolved = plan.options();
  return leadingTerms({resolved.kernel, resolved.degree, options.derivative}, resolved.bandwidth,
                      plan.estimator().spacingVariance, setting);
}

}  // namespace kernreg
