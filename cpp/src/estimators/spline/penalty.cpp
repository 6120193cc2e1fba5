#include "estimators/spline/penalty.hpp"

#include <cmath>
#include <utility>

#include "data/pooling.hpp"

namespace kernreg {
namespace {

// In log λ. The spline's bandwidth goes as λ^¼, so a step narrows it by about a third.
constexpr double gridStep = 1.5;
// The search runs on about this many merged points, and on more if the curve needs more.
constexpr double firstBins = 1000;
constexpr double binsPerDf = 8;
// Its last steps are taken on all the points, or on this many times those bins, whichever are fewer.
constexpr double finalFineness = 64;
// The descent has stalled if a step adds fewer degrees of freedom than this, at a λ per unit of weight that
// would bend the curve were x evenly spread.
constexpr double stalledDf = 0.2;
constexpr double bendingLambda = 1e-4;
// The fall in n log GCV that ends a stall. Noise alone seldom gives it.
constexpr double convincingGain = 16;

// A gap parts tight clusters if it is this many times the spacing at its edge.
constexpr double clusterGapRatio = 50;
// A chance slope within a cluster throws the curve far out in such a gap. So a curve that leaves the range
// of y there by more than this share of it is charged, for each further such share,
constexpr double freeOvershoot = 0.1;
// this rise in (n − df) log GCV, up to one that noise alone hardly ever repays.
constexpr double overshootPenalty = 12;
constexpr double maxOvershootPenalty = 24;

SplineTotals totalsAt(const SplinePoints& points, double logLambda) {
  SplineTotals totals;
  const Values x = points.x;
  // A cubic bulges by at most a quarter of its slope times its length.
  const double bulge = 0.25 / points.range;
  filterSpline(points, exponential(logLambda), [&](std::size_t i, InformationState<double> all) {
    totals.add(points.masses[i], all);
    all.observe(points.masses[i].weight(), points.masses[i].weightedY());
    // A lone far row is no cluster, and the rest must not be flattened for its sake.
    if (i == 0 || i + 1 == x.size()) return;
    const double before = x[i] - x[i - 1];
    const double after = x[i + 1] - x[i];
    const auto reach = [&](double gap) {
      totals.swing.include((all.value + all.slope * bulge * gap) / all.determinant);
    };
    if (after > clusterGapRatio * before && i + 2 < x.size()) reach(after);
    if (before > clusterGapRatio * after && i > 1) reach(-before);
  });
  return totals;
}

// Neighbouring points pooled into about `count` bins.
struct BinnedSpline {
  BinnedSpline(const SplinePoints& points, const SplineNoise& ofPoints, double count)
      : bins(pool(points.x, Buffer<Mass>(points.masses),
                  {points.range / count, static_cast<std::size_t>(std::ceil(points.x.size() / count))})),
        range(points.range),
        noise(ofPoints) {
    noise.scatter += bins.scatter;
  }

  SplinePoints points() const { return {bins.x, bins.masses, range}; }

  PooledPoints bins;
  double range;
  SplineNoise noise;
};

// The noise variance from differences of neighbours (Rice 1984), which no wiggle of the curve inflates.
double riceVariance(const SplinePoints& points, const SplineNoise& noise) {
  double squares = noise.scatter;
  Mass before{};
  for (const Mass mass : points.masses) {
    if (mass.weight() == 0) continue;
    if (before.weight() > 0)
      squares += square(mass.meanY() - before.meanY()) / (1 / mass.weight() + 1 / before.weight());
    before = mass;
  }
  return squares / (noise.count - 1);
}

struct Choice {
  double logLambda;
  SplineTotals totals;
};

// From the straight line towards interpolation. Near interpolation GCV rests on a few close pairs, and often
// dips by chance, so past half the rows the descent goes on only while GCV is falling.
// Where x comes in tight clusters, the degrees of freedom stall once each has its own level. What follows is
// a slope within each, so it must gain more than chance would.
Choice descend(const SplinePoints& points, const SplineNoise& noise) {
  Choice best{std::log(100 * noise.weight), {}};
  double lowest = infinity;
  double lastDf = 0;
  bool stalled = false;
  for (double at = best.logLambda; at > std::log(minLambda); at -= gridStep) {
    const SplineTotals totals = totalsAt(points, at);
    if (totals.df > noise.count / 2 && best.logLambda > at + 1.5 * gridStep) break;
    const double score = noise.score(totals);
    if (score < lowest * (stalled ? exponential(-convincingGain / noise.count) : 1)) {
      stalled = false;
      lowest = score;
      best = {at, totals};
    }
    const double gained = totals.df - std::exchange(lastDf, totals.df);
    if (gained < stalledDf && at < std::log(bendingLambda * noise.weight)) stalled = true;
    if (totals.df > 0.999 * std::min<double>(noise.knots, points.x.size())) break;
  }
  return best;
}

// Steps downhill a few times at most, then takes the foot of a parabola.
double polish(const SplinePoints& points, const SplineNoise& noise, double at, double step) {
  const auto score = [&](double logLambda) { return noise.score(totalsAt(points, logLambda)); };
  double behind = score(at - step);
  double here = score(at);
  if (behind < here) {
    std::swap(behind, here);
    at -= step;
    step = -step;
  }
  for (int steps = 0; steps < 8; ++steps, at += step) {
    const double ahead = score(at + step);
    if (ahead > here) return at + step / 2 * (behind - ahead) / (behind - 2 * here + ahead);
    behind = std::exchange(here, ahead);
  }
  return at;
}

}  // namespace

void SplineTotals::add(Mass mass, const InformationState<double>& others) {
  const double weight = mass.weight();
  if (weight == 0) return;
  const double share = 1 / (others.determinant + weight * others.c);
  squares += square(share * (mass.weightedY() * others.determinant - weight * others.value)) / weight;
  df += share * weight * others.c;
}

double SplineNoise::score(const SplineTotals& totals) const {
  const double residualDf = count - totals.df;
  const double gcv = variance(totals) * count / residualDf;
  const double overshoot = std::max(yExtent.min - totals.swing.min, totals.swing.max - yExtent.max);
  const double allowed = freeOvershoot * yExtent.length();
  if (!(overshoot > allowed)) return gcv;
  return gcv * exponential(std::min(overshootPenalty * (overshoot / allowed - 1), maxOvershootPenalty) /
                           residualDf);
}

SplineNoise::SplineNoise(const SortedSample& sample, std::span<const Mass> masses)
    : yExtent{sample.response.standardise(sample.yExtent.min),
              sample.response.standardise(sample.yExtent.max)} {
  for (std::size_t point = 0; point < sample.points(); ++point) {
    if (masses[point].weight() == 0) continue;
    ++knots;
    weight += masses[point].weight();
    for (std::size_t row = sample.firstRow[point]; row < sample.firstRow[point + 1]; ++row) {
      if (sample.weight(row) == 0) continue;
      count += sample.weightType == WeightType::frequency ? sample.w[row] : 1;
      scatter += sample.weight(row) * square(sample.y[row] - masses[point].meanY());
    }
  }
  setKnots(knots, 0);
}

void SplineNoise::setKnots(double number, double scatterAboutKnots) {
  knots = number;
  scatter += scatterAboutKnots;
  // Mere copies of rows say nothing of the noise: counted, they would call for interpolation.
  if (scatter < 1e-28 * weight || count < knots) count = knots;
}

double lambdaForDf(const SplinePoints& points, double df) {
  // log(df − 2) falls nearly as a line in log λ, so secants are quick. The bracket makes them sure.
  double low = std::log(minLambda);
  double high = std::log(maxLambda);
  double at = -4 * std::log(df);
  double step = 0;
  double lastMiss = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const double miss = std::log((totalsAt(points, at).df - 2) / (df - 2));
    if (std::abs(miss) < 1e-11) break;
    (miss > 0 ? low : high) = at;
    step = trial == 0 ? 4 * miss : step * miss / (lastMiss - miss);
    if (!(at + step > low && at + step < high)) step = (low + high) / 2 - at;
    at += step;
    lastMiss = miss;
  }
  return exponential(at);
}

double lambdaByGcv(const SplinePoints& points, const SplineNoise& noise) {
  for (double count = firstBins; 2 * count < noise.knots; count *= binsPerDf) {
    const BinnedSpline binned(points, noise, count);
    const Choice choice = descend(binned.points(), binned.noise);
    // Residuals well above the noise hold detail that the bins have averaged away.
    const double excess = binned.noise.variance(choice.totals) / riceVariance(points, noise) - 1;
    if (binsPerDf * choice.totals.df > count || excess > 0.02 + 5 / std::sqrt(noise.knots)) continue;
    const double rough = polish(binned.points(), binned.noise, choice.logLambda, gridStep / 2);
    if (2 * finalFineness * count > noise.knots) return exponential(polish(points, noise, rough, 0.2));
    const BinnedSpline finer(points, noise, finalFineness * count);
    return exponential(polish(finer.points(), finer.noise, rough, 0.2));
  }
  const double rough = polish(points, noise, descend(points, noise).logLambda, gridStep / 4);
  return exponential(polish(points, noise, rough, 0.01));
}

}  // namespace kernreg
