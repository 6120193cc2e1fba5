// The selectors that resample: bagged cross-validation and the bootstrap.

#include <cmath>

#include "bandwidth/selectors.hpp"
#include "inference/fit_statistics.hpp"
#include "numerics/progress.hpp"
#include "numerics/random.hpp"

namespace kernreg {
namespace {

constexpr int bags = 25;
// A bag holds n to this power of the rows, but up to half of them to reach `minInBag`.
constexpr double bagPower = 0.7;
constexpr double minInBag = 200;

// The rows by x and then by y, so that a bag does not depend on the order in which they came.
Indices canonicalOrder(const SortedSample& sample) {
  Indices order(sample.rows);
  for (std::size_t point = 0; point < sample.points(); ++point) {
    const std::uint32_t first = sample.firstRow[point];
    const std::size_t ties = sample.firstRow[point + 1] - first;
    order[first] = first;
    if (ties == 1) continue;
    const Sorted sorted = sortWithOrder({&sample.y[first], ties});
    for (std::size_t i = 0; i < ties; ++i) order[first + i] = first + sorted.order[i];
  }
  return order;
}

// Keeps each observation with probability `share`, by drawing how many to skip.
Sample drawBag(const SortedSample& sample, const Indices& order, double share, Random& random) {
  const bool counted = !sample.frequencies().empty();
  const auto skip = [&] { return 1 + std::floor(std::log(random.uniform()) / std::log(1 - share)); };
  const auto room = static_cast<std::size_t>(std::min<double>(sample.rows, 2 * share * sample.count() + 64));
  Column x(room);
  Column y(room);
  Column w(room);
  std::size_t size = 0;
  double untilNext = skip();
  for (std::size_t point = 0; point < sample.points(); ++point) {
    for (std::size_t i = sample.firstRow[point]; i < sample.firstRow[point + 1] && size < room; ++i) {
      const double weight = sample.weight(order[i]);
      double kept = 0;
      for (untilNext -= counted ? weight : static_cast<double>(weight > 0); untilNext <= 0;
           untilNext += skip())
        ++kept;
      if (kept == 0) continue;
      x[size] = sample.x[point];
      y[size] =
          std::clamp(sample.response.restore(sample.y[order[i]]), sample.yExtent.min, sample.yExtent.max);
      w[size++] = counted ? kept : weight;
    }
  }
  for (Column* column : {&x, &y, &w}) column->truncate(size);
  return {std::move(x), std::move(y), std::move(w), sample.weightType.value_or(WeightType::relative)};
}

}  // namespace

Selection baggedCv(const BandwidthProblem& problem) {
  const SortedSample& sample = problem.sources.sample;
  const double count = problem.rows.count();
  problem.require(2);
  if (count < 30) problem.refuse("needs 30 rows", ErrorCode::tooFewRows);
  if (count > 1e10) problem.refuse("takes at most 10 billion observations", ErrorCode::invalidData);
  const double share =
      std::max(exponential((bagPower - 1) * std::log(count)), std::min(0.5, minInBag / count));

  const Indices order = canonicalOrder(sample);
  Random random(1);
  Column found(bags);
  for (int bag = 0; bag < bags; ++bag) {
    const ProgressListener listener = std::exchange(progressListener, nullptr);
    Sample rows = drawBag(sample, order, share, random);
    found[bag] =
        rows.xExtent.length() > 0 ? problem.sources.crossValidate(std::move(rows)) : problem.limits.max;
    progressListener = listener;
    reportProgress((bag + 1.0) / bags);
  }

  // The mean of the middle half: a bag that finds no curve answers with the upper limit.
  const Column sorted = sortWithOrder(found).values;
  double mean = 0;
  constexpr int trimmed = bags / 4;
  for (int bag = trimmed; bag < bags - trimmed; ++bag) mean += sorted[bag] / (bags - 2 * trimmed);
  const Kernel& kernel = problem.smoother.kernel;
  const int biasOrder = std::max(kernel.order(), problem.smoother.degree / 2 * 2 + 2);
  return problem.limited(mean * root(share, 2 * biasOrder + 1));
}

// The fit is linear, so the mean over every possible resample is known: the squared bias of the fit to the
// pilot, plus the variance.
Selection bootstrapBandwidth(const BandwidthProblem& problem) {
  problem.require(4);
  const Tree& tree = problem.tree;
  if (!tree.holdsRows()) problem.refuse("needs the rows themselves");
  const Pilot& pilot = problem.sources.pilot();
  const Variances& variances = problem.sources.variances();
  Buffer<Mass> masses(tree.size());
  for (std::size_t i = 0; i < tree.size(); ++i)
    masses[i] = Mass::ofRow(tree.masses()[i].weight(), pilot.value(tree.x()[i]));
  const Tree ofPilot(tree.x(), std::move(masses));

  LocalSmoother smoother = problem.smoother.ofCurve();
  // The pilot may bend within a wide window, which a few thousand points are enough to show.
  const double widest = std::max(pilot.minBandwidth() / 2, problem.rows.widthFor(4096));
  const auto score = [&](Trial trial) -> Score {
    smoother.tolerance = trial.tolerance();

    double squaredBias = 0;
    double variance = 0;
    const double width = std::min(trial.width, widest);
    problem.rows.visit(width, trial.tolerated, [&](Points points) {
      variances.forEachFit(ofPilot, smoother, {xOf(points), {&trial.h, 1}},
                           [&](std::size_t i, const LocalFit& fit, double error) {
                             squaredBias +=
                                 points[i].weight * square(fit.estimate() - pilot.value(points[i].x));
                             variance += points[i].weight * square(error);
                           });
    });
    const double weight = problem.rows.weight();
    return {logMeanSquare((squaredBias + variance) / weight), logMeanSquare(variance / weight)};
  };
  SearchPlan plan = problem.roughPlan();
  // This criterion has no noise in it, and at its minimum the squared bias is about a quarter of the
  // variance.
  plan.flat = 1e-3;
  plan.remote = 2;
  return inSquaredUnits(minimiseCriterion(score, plan), problem);
}

}  // namespace kernreg
