// The selectors that judge a bandwidth by its residuals and its degrees of freedom.

#include <cmath>

#include "bandwidth/selectors.hpp"
#include "local/bandwidth_floor.hpp"

namespace kernreg {
namespace {

// A search that is getting worse ends at this share of the pilot's narrowest window.
constexpr double shareOfPilot = 0.1;

struct Assessment {
  FitStatistics statistics;
  // Σ σ² over the degrees of freedom, and over the rows.
  double varianceInDf = 0;
  double variance = 0;

  // A degree of freedom that is spent on noisy rows lowers the residuals by more than the average one.
  double heteroscedasticPenalty() const {
    return std::max(1.0, (varianceInDf / statistics.trace) / (variance / statistics.count));
  }
};

Assessment assess(const BandwidthProblem& problem, const Pilot* pilot, Trial trial, bool needsPress) {
  const LocalSmoother exact = problem.smoother.ofCurve();
  LocalSmoother smoother = exact;
  smoother.tolerance = trial.tolerance();
  const std::optional<LikelihoodFit>& likelihood = problem.sources.likelihood;
  const Response response = problem.sources.sample.response;

  Assessment result;
  FitStatistics& statistics = result.statistics;
  problem.rows.visit(trial.width, trial.tolerated, [&](Points points) {
    const Column x = xOf(points);
    Column bandwidths(1, trial.h);
    if (smoother.guarded) {
      bandwidths = widenWhereSparse(problem.tree, smoother, {x, bandwidths},
                                    problem.rows.count() / problem.tree.ownPoints().size());
    }
    const Column means = likelihood ? (*likelihood)(exact, {x, bandwidths}) : Column();
    smoother.forEachFit(problem.tree, {x, bandwidths}, [&](std::size_t i, const LocalFit& fit) {
      const double fitted = likelihood ? response.standardise(means[i]) : fit.estimate();
      const double leverage = fit.leverage(smoother.kernel);
      if (pilot != nullptr) {
        const double meanSquare = pilot->meanWeightedSquare(x[i]);
        const double variance = problem.sources.rowsGoByPrecision ? meanSquare : pilot->variance(x[i]);
        result.varianceInDf += leverage * points[i].designWeight * variance;
        result.variance += points[i].count * meanSquare;
      }
      statistics.add(points[i], fitted, leverage, [&] {
        const bool needed = needsPress && statistics.press < infinity;
        return needed ? smoother.fitWithoutPoint(problem.tree, fit.window) : notANumber;
      });
    });
  });
  return result;
}

// A criterion is a logarithm of the mean square, plus about df/n. A pilot tells the search where to stop.
Selection minimise(const BandwidthProblem& problem, const SearchPlan& plan, const Pilot* pilot,
                   FunctionRef<double(const Assessment&)> criterion, bool needsPress = false) {
  const double narrow = pilot != nullptr ? shareOfPilot * pilot->minBandwidth() / problem.spread : 0;
  const auto score = [&](Trial trial) -> Score {
    const Assessment found = assess(problem, pilot, trial, needsPress);
    const double value = criterion(found);
    const bool hopeless = trial.h < narrow || value == infinity;
    return {value, hopeless ? infinity : boundOnLogMeanSquare(problem.rows, found.statistics.trace)};
  };
  return minimiseCriterion(score, plan);
}

Selection minimiseAsDefined(const BandwidthProblem& problem, FunctionRef<double(const Assessment&)> criterion,
                            bool needsPress = false) {
  problem.require(2);
  // Likelihood fits are slow enough to repay a pilot.
  const Pilot* pilot = problem.sources.likelihood ? &problem.sources.pilot() : nullptr;
  Selection selection = minimise(problem, problem.plan(), pilot, criterion, needsPress);
  if (std::isnan(selection.bandwidth)) {
    problem.refuse("needs more rows: its criterion is undefined at every bandwidth", ErrorCode::tooFewRows);
  }
  return selection;
}

// The search sees AICc less 1, of standardised y.
Selection asAicc(Selection selection, const BandwidthProblem& problem) {
  for (double& value : selection.criterion) value += 1 + 2 * std::log(problem.sources.sample.response.scale);
  return selection;
}

}  // namespace

// The noise's mean square has a standard error of √(5/n) of itself, of which four are allowed. Each degree
// of freedom adds at least half a row's worth of it.
double boundOnLogMeanSquare(const BinnedRows& rows, double df) {
  const double allowance = 4 * std::sqrt(5 / rows.count());
  return logMeanSquare(rows.minMeanSquare()) + 0.5 * df / rows.count() - allowance;
}

Selection inSquaredUnits(Selection selection, const BandwidthProblem& problem) {
  const double scale = problem.sources.sample.response.scale;
  for (double& value : selection.criterion) value = exponential(value) * square(scale);
  return selection;
}

Selection crossValidation(const BandwidthProblem& problem) {
  const auto criterion = [](const Assessment& found) { return logMeanSquare(found.statistics.cv()); };
  return inSquaredUnits(minimiseAsDefined(problem, criterion, /*needsPress=*/true), problem);
}

Selection generalisedCv(const BandwidthProblem& problem) {
  const auto criterion = [](const Assessment& found) { return logMeanSquare(found.statistics.gcv()); };
  return inSquaredUnits(minimiseAsDefined(problem, criterion), problem);
}

Selection correctedAic(const BandwidthProblem& problem) {
  const auto criterion = [](const Assessment& found) { return found.statistics.aicc() - 1; };
  return asAicc(minimiseAsDefined(problem, criterion), problem);
}

Selection automaticBandwidth(const BandwidthProblem& problem) {
  if (problem.tree.size() < 2) return {1};
  const Pilot& pilot = problem.sources.pilot();
  Selection selection = minimise(problem, problem.roughPlan(), &pilot, [&](const Assessment& found) {
    return found.statistics.aicc(pilot.correlationFactor() * found.heteroscedasticPenalty()) - 1;
  });
  if (std::isnan(selection.bandwidth)) selection.bandwidth = problem.limits.max;
  selection.limit.reset();
  return asAicc(std::move(selection), problem);
}

}  // namespace kernreg
