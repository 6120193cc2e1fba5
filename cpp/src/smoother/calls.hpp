#pragma once

#include "bandwidth/asymptotics.hpp"
#include "smoother/plan.hpp"

// The library's calls on one predictor. Each checks its options, and runs the estimator that they ask for.
namespace kernreg {

// The curve in the caller's order, with what it reports of itself.
Curve fitCurve(PreparedSample& data, const Plan& plan);
// The same, by an estimator that has been put together from the plan's.
Curve fitCurve(Estimator& estimator, PreparedSample& data, const Plan& plan);

Curve smooth(PreparedSample& data, const Options& options);

Decomposition decompose(PreparedSample& data, const Options& options);

Curve density(Column x, Column weights, WeightType weightType, const Options& options);

// Each input row's weight in the estimate at x₀; NaN for a row that was left out.
std::vector<double> influence(PreparedSample& data, double x0, const Options& options);

BandwidthSelection selectBandwidth(PreparedSample& data, const Options& options);

Diagnostics diagnose(PreparedSample& data, const Options& options);

// At `options.bandwidth`, or else at the optimal one.
Asymptotics asymptotics(const Options& options, const AsymptoticSetting& setting);

}  // namespace kernreg
