#include "estimators/spline/spline.hpp"

#include <cmath>

#include "estimators/spline/penalty.hpp"
#include "inference/tube.hpp"
#include "numerics/error.hpp"

namespace kernreg {
namespace {

// As a share of the interquartile range of the distinct x.
constexpr double tieTolerance = 1e-6;

// The points of positive weight. Those too close to tell apart are merged at their centre of mass, since a
// slope between them would be noise over next to nothing.
struct Knots {
  Knots(Values pointX, Buffer<Mass> pointMasses)
      : x(pointX.size()), masses(std::move(pointMasses)), places(pointX) {
    std::size_t size = 0;
    for (std::size_t point = 0; point < x.size(); ++point) {
      if (masses[point].weight() == 0) continue;
      x[size] = pointX[point];
      masses[size++] = masses[point];
    }
    const double tolerance = tieTolerance * (x[3 * size / 4] - x[size / 4]);
    std::size_t kept = 0;
    std::size_t placed = 0;
    for (std::size_t point = 0; point < size; ++kept) {
      const double first = x[kept] = x[point];
      masses[kept] = masses[point];
      for (++point; point < size && x[point] - first < tolerance; ++point) merge(kept, point);
      const double last = x[point - 1];
      for (; placed < places.size() && places[placed] <= last; ++placed) {
        if (places[placed] >= first) places[placed] = x[kept];
      }
    }
    x.truncate(kept);
    masses.truncate(kept);
  }

  void merge(std::size_t knot, std::size_t point) {
    const Mass held = masses[knot];
    const Mass added = masses[point];
    const double share = added.weight() / (held.weight() + added.weight());
    scatter += held.weight() * share * square(added.meanY() - held.meanY());
    x[knot] += share * (x[point] - x[knot]);
    masses[knot] += added;
  }

  Column x;
  Buffer<Mass> masses;
  Column places;       // each point's x, or its knot's if it was merged
  double scatter = 0;  // of the merged points about their knots
};

// The knots, with a point of no weight at each target that falls between them. The filter then answers the
// targets as it passes.
struct Stops {
  Stops(const SplinePoints& points, Values targets)
      : x(points.x.size() + targets.size()), masses(x.size()), firstTarget(x.size() + 1) {
    const Extent extent{points.x.front(), points.x.back()};
    std::size_t size = 0;
    std::size_t point = 0;
    std::size_t target = 0;
    const auto nextTarget = [&] {
      return target < targets.size() ? std::clamp(targets[target], extent.min, extent.max) : infinity;
    };
    for (double last = -infinity; last < extent.max; last = x[size++]) {
      x[size] = std::min(points.x[point], nextTarget());
      masses[size] = x[size] == points.x[point] ? points.masses[point++] : Mass{};
      firstTarget[size] = target;
      while (nextTarget() == x[size]) ++target;
    }
    firstTarget[size] = target;
    x.truncate(size);
  }

  Column x;
  Buffer<Mass> masses;
  Indices firstTarget;
};

double chooseLambda(const SplinePoints& points, const SplineNoise& noise, const SplineOptions& options,
                    double lambdaUnit) {
  if (options.df > noise.sites) {
    fail(ErrorCode::invalidOption,
         {"df is ", options.df, ", but there are only ", noise.sites, " distinct x."});
  }
  if (options.lambda >= 0) return options.lambda / lambdaUnit;
  if (options.df == 2 || noise.count < 4 || noise.sites < 3) return infinity;
  if (options.df == noise.sites) return 0;
  return options.df > 2 ? lambdaForDf(points, options.df) : lambdaByGcv(points, noise);
}

// The mean and the variance, for noise of variance 1, of the curve or its slope this far `beyond` the data.
Double2 posteriorAt(const InformationState<double>& all, double beyond, double lambda, int derivative) {
  const double drift = std::abs(beyond) / lambda;
  if (derivative == 1) return Double2{all.slope, all.a} / all.determinant + Double2{0, drift};
  const Double2 ofLine{all.value + beyond * all.slope, all.c - beyond * (2 * all.b - beyond * all.a)};
  return ofLine / all.determinant + Double2{0, drift * square(beyond) / 3};
}

// Fills in y with the posterior mean and `se` with the variance, both standardised.
SplineTotals evaluate(const SplinePoints& points, double lambda, int derivative, Values targets,
                      Estimate& estimate) {
  const Stops stops(points, targets);
  SplineTotals totals;
  filterSpline(
      {stops.x, stops.masses, points.range}, lambda, [&](std::size_t i, InformationState<double> all) {
        // One distinct x says nothing of the slope, which is then held at 0.
        if (stops.x.size() == 1) all.c = 1;
        totals.add(stops.masses[i], all);
        all.observe(stops.masses[i].weight(), stops.masses[i].weightedY());
        for (std::size_t target = stops.firstTarget[i]; target < stops.firstTarget[i + 1]; ++target) {
          const double beyond = (targets[target] - stops.x[i]) / points.range;
          const Double2 posterior = posteriorAt(all, beyond, lambda, derivative);
          estimate.y[target] = posterior[0];
          if (!estimate.se.empty()) estimate.se[target] = posterior[1];
        }
      });
  return totals;
}

// Wahba's (1983) Bayesian interval, whose prior allows for the smoothing bias.
void addInterval(Estimate& estimate, const SplineNoise& noise, const SplineTotals& totals, double scale,
                 double level) {
  const double spare = noise.count - totals.df;
  requireResiduals(spare, noise.count);
  const double critical = criticalValue(level, spare);
  estimate.lower = estimate.y.copy();
  estimate.upper = estimate.y.copy();
  for (std::size_t i = 0; i < estimate.y.size(); ++i) {
    estimate.se[i] = scale * std::sqrt(noise.variance(totals) * estimate.se[i]);
    estimate.lower[i] -= critical * estimate.se[i];
    estimate.upper[i] += critical * estimate.se[i];
  }
}

}  // namespace

Spline spline(Sample rows, const SplineOptions& options, Locations locations) {
  const SortedSample sample(std::move(rows));
  const bool atRows = locations.kind == Targets::Kind::points;
  const Layout layout = atRows ? Layout(sample) : Layout(std::move(locations), sample.xExtent);

  Buffer<Mass> masses = sample.masses();
  SplineNoise noise(sample, masses);
  const Knots knots(sample.x, std::move(masses));
  noise.pool(static_cast<double>(knots.x.size()), knots.scatter);
  const Values targets = atRows ? Values(knots.places) : layout.targets().x;
  const SplinePoints points{knots.x, knots.masses, noise.sites > 1 ? sample.xExtent.length() : 1};
  const double lambdaUnit = sample.weightUnit * integerPower(points.range, 3);
  const double stiffening = integerPower(options.adjust, 4);
  const double chosen = chooseLambda(points, noise, options, lambdaUnit) * stiffening;
  const double lambda = chosen > minLambda ? std::min(chosen, maxLambda) : minLambda;

  Estimate estimate;
  estimate.y = Column(targets.size());
  if (options.level > 0) estimate.se = Column(targets.size());
  // Of Silverman's (1984) equivalent kernel, were the rows evenly spread.
  estimate.bandwidths = Column(1, points.range * std::sqrt(std::sqrt(lambda / noise.weight)));
  const SplineTotals totals = evaluate(points, lambda, options.derivative, targets, estimate);
  // One distinct x has no slope.
  const double perUnit = options.derivative == 0 ? 1
                         : noise.sites > 1       ? options.xUnit / points.range
                                                 : notANumber;
  for (double& value : estimate.y) value = sample.response.restore(perUnit * value, options.derivative);
  if (options.level > 0) addInterval(estimate, noise, totals, perUnit * sample.response.scale, options.level);
  return {layout.arrange(std::move(estimate), sample),
          options.lambda >= 0 ? options.lambda * stiffening : lambda * lambdaUnit, totals.df};
}

}  // namespace kernreg
