// The selectors that judge a bandwidth by its residuals and its degrees of freedom.

#include <cmath>

#include "bandwidth/selectors.hpp"
#include "estimators/likelihood/likelihood.hpp"
#include "estimators/local_polynomial/local_polynomial.hpp"
#include "inference/fit_statistics.hpp"
#include "local/bandwidths.hpp"

namespace kernreg {
namespace {

// A search that is getting worse ends at this share of the pilot's narrowest window.
constexpr double shareOfPilot = 0.1;

struct Assessment {
  FitStatistics statistics;
  // Σ σ² over the degrees of freedom, and over the rows.
  double varianceSpent = 0;
  double variance = 0;

  // A degree of freedom that is spent on noisy rows lowers the residuals by more than the average one.
  double costOfUnevenNoise() const {
    return std::max(1.0, (varianceSpent / statistics.trace) / (variance / statistics.count));
  }
};

Assessment assess(const BandwidthProblem& problem, const Tree* rawTree, const Pilot* pilot, Trial trial) {
  SmoothOptions options = problem.options;
  options.derivative = 0;
  LocalModel model = localModel(options);
  model.tolerance = trial.tolerance();
  Assessment result;
  FitStatistics& statistics = result.statistics;
  problem.rows.visit(trial.width, trial.tolerated, [&](Points points) {
    const Column x = xOf(points);
    Column bandwidths(1, trial.h);
    if (options.selector == Selector::automatic)
      bandwidths =
          widenWhereSparse(problem.tree, options, x, bandwidths, problem.rows.count() / problem.tree.size());
    Column likeliest;
    if (rawTree != nullptr) likeliest = localLikelihood(*rawTree, options, {.x = x}, bandwidths.copy()).y;

    forEachFit(problem.tree, model, {x, bandwidths}, [&](std::size_t i, const LocalFit& fit) {
      const double fitted = rawTree != nullptr ? problem.response.standardise(likeliest[i]) : fit.estimate();
      const double leverage = fit.leverage(model.kernel);
      if (pilot != nullptr) {
        result.varianceSpent += leverage * points[i].designWeight * pilot->variance(x[i]);
        result.variance += points[i].count * pilot->meanWeightedSquare(x[i]);
      }
      statistics.add(points[i], fitted, leverage, [&] {
        const bool needed = options.selector == Selector::cv && statistics.leftOutSquares < infinity;
        return needed ? fitWithoutPoint(problem.tree, model, fit.window) : notANumber;
      });
    });
  });
  return result;
}

}  // namespace

// The noise's mean square has a standard error of √(5/n) of itself, of which four are allowed. Each degree
// of freedom adds at least half a row's worth of it.
double boundOnLogMeanSquare(const Resolutions& rows, double df) {
  const double allowance = 4 * std::sqrt(5 / rows.count());
  return logMeanSquare(rows.minMeanSquare()) + 0.5 * df / rows.count() - allowance;
}

Selection inSquaredUnits(Selection selection, Response response) {
  for (double& value : selection.criterion) value = exponential(value) * square(response.scale);
  return selection;
}

Selection selectByResiduals(const BandwidthProblem& problem, const Tree* rawTree, const Pilot* pilot) {
  const Selector selector = problem.options.selector;
  const bool automatic = selector == Selector::automatic;
  const bool byAicc = automatic || selector == Selector::aicc;
  if (automatic && problem.tree.size() < 2) return {1, 0, {}, {}};
  problem.require(2);

  const double narrow = pilot != nullptr ? shareOfPilot * pilot->minBandwidth() / problem.spread : 0;
  const auto score = [&](Trial trial) -> Score {
    const Assessment found = assess(problem, rawTree, pilot, trial);
    const FitStatistics& statistics = found.statistics;
    const double cost =
        automatic && pilot != nullptr ? pilot->correlationFactor() * found.costOfUnevenNoise() : 1;
    const double value = byAicc
                             ? statistics.aicc(cost) - 1
                             : logMeanSquare(selector == Selector::cv ? statistics.cv() : statistics.gcv());
    const bool hopeless = trial.h < narrow || value == infinity;
    return {value, hopeless ? infinity : boundOnLogMeanSquare(problem.rows, statistics.trace)};
  };

  Selection selection = minimiseCriterion(score, automatic ? problem.roughPlan() : problem.plan());

  if (automatic) {
    if (std::isnan(selection.bandwidth)) selection.bandwidth = problem.limits.max;
    selection.onLimit = 0;
  } else if (std::isnan(selection.bandwidth)) {
    problem.refuse("needs more rows: its criterion is undefined at every bandwidth", true);
  }
  if (!byAicc) return inSquaredUnits(std::move(selection), problem.response);
  for (double& value : selection.criterion) value += 1 + 2 * std::log(problem.response.scale);
  return selection;
}

}  // namespace kernreg
