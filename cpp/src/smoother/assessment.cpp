// How far a Smoother's textbook curves can be trusted: their intervals and diagnostics.

#include <cmath>

#include "estimators/local_polynomial/local_polynomial.hpp"
#include "inference/fit_statistics.hpp"
#include "inference/interval.hpp"
#include "smoother/smoother.hpp"

namespace kernreg {
namespace {

// Gasser–Müller's own weights cost a pass over the points each, so they serve only up to this many in all.
// With more points its windows are full, and the weights are those of a local polynomial on the spacings.
constexpr double maxExplicitWeights = 500'000;

bool isExplicit(const SmoothOptions& options, std::size_t points, std::size_t targets) {
  return options.estimator == Estimator::gasserMuller &&
         static_cast<double>(points) * targets <= maxExplicitWeights;
}

// Of an estimate that gives these weights to the mean y of the fitted tree's points.
double standardErrorOf(Values weights, const Tree& fitted, const Tree& variances) {
  // A derivative's weights carry the unit of x, whose square may overflow.
  const double size = extentOf(weights).length() + std::abs(weights[0]);
  double variance = 0;
  for (std::size_t k = 0; k < weights.size() && size > 0; ++k) {
    variance += square(weights[k] / size / fitted.masses()[k].weight()) * variances.masses()[k].weight();
  }
  return size * std::sqrt(variance);
}

}  // namespace

const Tree& Smoother::intervalTree(const SmoothOptions& options) {
  return options.family == Family::gaussian ? linearTree(options) : rawTree();
}

const Variances& Smoother::variances(const SmoothOptions& options) {
  const Pilot& noise = pilot(options);
  const VarianceKey key{options.estimator, options.correctBoundary, options.family,
                        options.interval.value_or(IntervalOptions()).method};
  if (variances_ && key == varianceKey_) return *variances_;
  variances_.reset();
  varianceKey_ = key;
  const Tree& fitted = intervalTree(options);
  return variances_.emplace(fitted, observations(options), noise, sample_.response, options);
}

void Smoother::addTextbookInterval(Estimate& estimate, const SmoothOptions& options, Values targets) {
  const Tree& fitted = intervalTree(options);
  const Variances& noise = variances(options);
  if (isExplicit(options, fitted.size(), targets.size()) && noise.tree().size() == fitted.size()) {
    estimate.se = Column(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Window window = Windows{targets, estimate.bandwidths}[i];
      const Column weights = gasserMuller().weights(options, window);
      estimate.se[i] = sample_.response.scale * standardErrorOf(weights, fitted, noise.tree());
    }
  }
  // An automatic bandwidth's floor counts only the rows that a robust fit keeps.
  const Tree* kept = options.robust > 0 ? &fitted : nullptr;
  const double spacingUnit = goesBySpacings(options) ? spacings(options).unit : 1;
  addInterval(estimate, asLocalPolynomial(options), targets,
              {fitted, noise, pilot(options), sample_.response, spacingUnit,
               [&](Values x) { return bandwidths(options, x, kept); }});
}

Diagnostics Smoother::textbookDiagnostics(const SmoothOptions& options) {
  Estimate estimate = textbookEstimate(options, {Targets::Kind::points, sample_.x});
  for (double& value : estimate.y) value = sample_.response.standardise(value);

  // A robust fit's final weights are taken as fixed.
  const bool spaced = goesBySpacings(options);
  const Column robustness = robustnessWeights(sample_, tree(), options);
  const Tree reweighted = robustness.empty() ? Tree() : Tree(sample_.x, sample_.masses(robustness));
  const Tree& fitted = spaced ? spacings(options).tree : robustness.empty() ? tree() : reweighted;
  const LocalModel model = localModel(asLocalPolynomial(options));
  const Windows windows{sample_.x, estimate.bandwidths};

  Column leverage(sample_.rows);
  std::size_t inTree = 0;
  forEachFit(fitted, model, windows, [&](std::size_t point, const LocalFit& fit) {
    const Range rows{sample_.firstRow[point], sample_.firstRow[point + 1]};
    double weight = 0;
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      weight += leverage[row] = sample_.weight(row) * (robustness.empty() ? 1 : robustness[row]);
    }
    // The weight of the point as a whole, which its rows share.
    double own = 0;
    if (inTree < fitted.size() && fitted.x()[inTree] == sample_.x[point]) {
      const bool unnormalised = options.estimator == Estimator::priestleyChao && !options.correctBoundary;
      own = isExplicit(options, fitted.size(), fitted.size())
                ? gasserMuller().weights(options, fit.window)[inTree]
                : fitted.masses()[inTree].weight() *
                      (unnormalised ? model.kernel(0) * (spacings(options).unit / fit.window.h)
                                    : fit.leverage(model.kernel));
      ++inTree;
    }
    for (std::size_t row = rows.begin; row < rows.end; ++row) leverage[row] *= weight > 0 ? own / weight : 0;
  });

  Diagnostics result = kernreg::diagnose(sample_, estimate.y, leverage, [&](std::size_t point) {
    return fitWithoutPoint(fitted, model, windows[point]);
  });
  result.bandwidth = median(estimate.bandwidths);
  return result;
}

Diagnostics Smoother::diagnose(SmoothOptions options) {
  checkResponse(options.family, sample_.yExtent);
  options.derivative = 0;
  options.interval.reset();
  if (options.estimator != Estimator::adaptive) return textbookDiagnostics(withBandwidth(options));

  const AdaptiveFit fit = adaptive_.fitAtData(options);
  Diagnostics result =
      kernreg::diagnose(sample_, fit.fitted, fit.leverage, [](std::size_t) { return notANumber; });
  result.bandwidth = median(adaptive_.estimate(options, {Targets::Kind::points, sample_.x}).bandwidths);
  return result;
}

}  // namespace kernreg
