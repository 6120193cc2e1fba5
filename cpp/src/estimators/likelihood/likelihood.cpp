#include "estimators/likelihood/likelihood.hpp"

#include <cmath>

#include "estimators/local_polynomial/local_polynomial.hpp"
#include "numerics/ldl.hpp"
#include "sums/quadrature.hpp"
#include "sums/recentred_fit.hpp"

namespace kernreg {
namespace {

// Newton's method doubles the digits, so a step this small leaves only rounding.
constexpr double finalStep = 1e-7;
constexpr int maxSteps = 60;
// A curve on the link's scale that moves this much within the rows' own spread is running off to a step.
constexpr double runawayCoefficient = 60;
// Beyond this η, the mean is as good as 0 or 1.
constexpr double saturated = 40;
// A proportion this near to 1 is beneath the accuracy of the sums.
constexpr double nearlyCertain = 1e-12;

// η(v) and its derivatives over their factorials, by Horner's rule repeated.
Coefficients taylorAt(Coefficients beta, int degree, double v) {
  for (int k = 0; k < degree; ++k) {
    for (int j = degree - 1; j >= k; --j) beta[j] += v * beta[j + 1];
  }
  return beta;
}

// The likelihood in one window. Its polynomials are in v = (x − mean x)/sd x.
class WindowLikelihood {
 public:
  WindowLikelihood(const KernelSums& kernelSums, Family family, Quadrature& nodes,
                   const LocalFit& leastSquares, Range range)
      : kernelSums_(kernelSums),
        family_(family),
        nodes_(nodes),
        start_(leastSquares),
        range_(range),
        basis_{leastSquares.meanOffset(), leastSquares.spread()} {}

  // The Taylor coefficients of η at the window's centre, in x; nothing if there is no maximum.
  // `guess` is in the same form.
  std::optional<Coefficients> maximise(int degree, const Coefficients& guess) {
    degree_ = degree;
    Coefficients beta = taylorAt(guess, degree, basis_.centre);
    for (int k = 1; k <= degree; ++k) beta[k] *= integerPower(basis_.halfWidth, k);
    gather(beta);
    Coefficients step{};
    double promise = 0;
    for (int iteration = 0; iteration < maxSteps; ++iteration) {
      const LocalSums sums = scoreAndInformation(beta);
      // Past the ridge by much, the last step is halved.
      if (!(slopeAlong(step, sums) >= -0.5 * promise)) {
        for (int k = 0; k <= degree; ++k) beta[k] -= step[k] /= 2;
        promise = std::max(promise, 1e-300);
        continue;
      }

      Coefficients minPivot{};
      for (int k = 0; k <= degree; ++k) minPivot[k] = rankTolerance * sums.sums[2 * k].weight();
      const LocalFit newton(sums, degree, minPivot);
      if (newton.degree < degree) return {};
      double length = 0;
      for (int k = 0; k <= degree; ++k) {
        if (k > 0 && std::abs(beta[k]) > runawayCoefficient) return {};
        step[k] = newton.coefficients[k];
        beta[k] += step[k];
        length += std::abs(step[k]);
      }
      if (length < finalStep) return inUnitsOfX(beta);
      promise = slopeAlong(step, sums);
    }
    return {};
  }

 private:
  double slopeAlong(const Coefficients& step, const LocalSums& sums) const {
    double slope = 0;
    for (int k = 0; k <= degree_; ++k) slope += step[k] * sums.sums[k].weightedY();
    return slope;
  }

  // Whether η moves by at most `limit` on a cell, or stays where the mean no longer responds.
  bool isSmoothOn(Frame cell, const Coefficients& beta, double limit) const {
    const double v = (cell.centre - start_.window.centre - basis_.centre) / basis_.halfWidth;
    const Coefficients eta = taylorAt(beta, degree_, v);
    // The nodes follow a straight η much farther than a curved one, so each higher power counts for more.
    constexpr double perPower = 8;
    const double width = cell.halfWidth / basis_.halfWidth;
    double movement = 0;
    double strain = 0;
    for (int k = degree_; k > 0; --k) {
      movement = (movement + std::abs(eta[k])) * width;
      strain = (perPower * strain + std::abs(eta[k])) * width;
    }
    const double depth = family_ == Family::binomial ? std::abs(eta[0]) : -eta[0];
    return strain <= limit || depth - movement > saturated;
  }

  void gather(const Coefficients& beta) {
    // Where the rows fill the window, those in a Gaussian's tails need not keep their relative accuracy.
    const Window window = start_.window;
    const bool isFilled = basis_.halfWidth > window.h / 2 && std::abs(basis_.centre) < window.h;
    nodes_.gather(kernelSums_, window, start_.nearestSquared, range_, [&](Frame cell) {
      return isSmoothOn(cell, beta, 0.5) && (isFilled || kernelSums_.keepsRelativeAccuracy(window, cell));
    });
  }

  // Σ wK (variance, y − mean) vʲ: a Newton step is the least-squares solve on these.
  LocalSums scoreAndInformation(const Coefficients& beta) {
    if (!std::ranges::all_of(nodes_.cells, [&](Frame cell) { return isSmoothOn(cell, beta, 1); }))
      gather(beta);

    LocalSums sums(start_.window, basis_, 2 * degree_ + 1);
    const Values offsets = nodes_.offsets;
    const double perUnit = basis_.perUnit();
    Buffer<Mass> working(offsets.size());
    for (std::size_t i = 0; i < offsets.size(); i += 2) {
      const std::array pair{i, std::min(i + 1, offsets.size() - 1)};
      const Double2 v = (Double2{offsets[pair[0]], offsets[pair[1]]} - basis_.centre) * perUnit;
      Double2 eta{};
      for (int k = degree_; k >= 0; --k) eta = eta * v + beta[k];
      const auto [mean, variance] = momentsAt(family_, eta);
      for (int lane = 0; lane < 2; ++lane) {
        const Mass mass = nodes_.masses[pair[lane]];
        working[pair[lane]] =
            Mass{mass.weight() * variance[lane], mass.weightedY() - mass.weight() * mean[lane]};
      }
    }
    addMoments(offsets, working.data(), nullptr, basis_, sums.used());
    return sums;
  }

  Coefficients inUnitsOfX(const Coefficients& beta) const {
    Coefficients eta = taylorAt(beta, degree_, -basis_.centre / basis_.halfWidth);
    for (int k = 1; k <= degree_; ++k) eta[k] /= integerPower(basis_.halfWidth, k);
    return eta;
  }

  const KernelSums& kernelSums_;
  Family family_;
  Quadrature& nodes_;
  const LocalFit& start_;
  Range range_;
  // Its centre is measured from the window's.
  Frame basis_;
  int degree_ = 0;
};

// A derivative of μ(η(x)) by the chain rule, from η's Taylor coefficients.
double derivativeOfMean(Family family, const Coefficients& eta, int derivative) {
  const auto [means, variances] = momentsAt(family, splat(eta[0]));
  const bool binomial = family == Family::binomial;
  const double first = variances[0];
  const double second = binomial ? first * (1 - 2 * means[0]) : first;
  const double third = binomial ? first * (1 - 6 * first) : first;
  const std::array derivatives{
      first * eta[1], second * square(eta[1]) + 2 * first * eta[2],
      third * integerPower(eta[1], 3) + 6 * second * eta[1] * eta[2] + 6 * first * eta[3]};
  return derivatives[derivative - 1];
}

// In each window: η, which keeps the digits of a mean near 0 or 1; or else a derivative of the mean.
WindowValues likeliestFits(const Tree& rawTree, const SmoothOptions& options, const Windows& windows) {
  const Family family = options.family;
  const int derivative = options.derivative;
  const LocalModel model = localModel(options);
  SumSpec spec = model.spec();
  if (model.kernel.isCompact()) spec.highestPower = Quadrature::nodesPerCell - 1;
  const KernelSums kernelSums(rawTree, spec);
  const double highest = family == Family::binomial ? 1 : infinity;

  struct {
    Coefficients eta{};
    double centre = 0;
    int degree = -1;
  } last;
  Quadrature nodes;
  std::size_t nearest = 0;
  WindowValues fits(windows.size());
  forEachFit(rawTree, model, windows, [&](std::size_t i, const LocalFit& leastSquares) {
    const double mean = std::clamp(leastSquares.mean(), 0.0, highest);
    if (mean == 0 || highest - mean < nearlyCertain) {
      fits.set(i, derivative == 0 ? link(family, mean) : 0, options.degree);
      return;
    }
    if (leastSquares.degree > 0) {
      const Window window = leastSquares.window;
      nearest = rawTree.nearest(window.centre, nearest);
      WindowLikelihood likelihood(kernelSums, family, nodes, leastSquares,
                                  pointsThatMatter(kernelSums, window, model.degree, nearest));
      const auto found = [&](int degree, const Coefficients& guess) {
        const std::optional<Coefficients> eta = likelihood.maximise(degree, guess);
        if (!eta) return false;
        const double value = derivative == 0 ? (*eta)[0] : derivativeOfMean(family, *eta, derivative);
        fits.set(i, derivative <= degree ? value : notANumber, degree);
        last = {*eta, window.centre, degree};
        return true;
      };
      // The fit next door is a guess that saves most of the steps.
      const double moved = window.centre - last.centre;
      const bool close = last.degree == leastSquares.degree && moved < leastSquares.spread() / 2;
      if (close && found(last.degree, taylorAt(last.eta, last.degree, moved))) return;
      for (int degree = leastSquares.degree; degree > 0; --degree) {
        if (found(degree, {link(family, mean)})) return;
      }
    }
    fits.set(i, derivative == 0 ? link(family, mean) : notANumber, std::min(leastSquares.degree, 0));
  });
  return fits;
}

}  // namespace

Tree treeOfRawResponse(const SortedSample& sample) {
  Buffer<Mass> masses(sample.points(), Mass{});
  for (std::size_t point = 0; point < sample.points(); ++point) {
    for (std::size_t row = sample.firstRow[point]; row < sample.firstRow[point + 1]; ++row) {
      masses[point] += Mass::ofRow(sample.weight(row), sample.response.restore(sample.y[row]));
    }
  }
  return {sample.x, std::move(masses)};
}

Estimate localLikelihood(const Tree& rawTree, const SmoothOptions& options, Targets targets,
                         Column bandwidths) {
  WindowValues fits = evaluateOrInterpolate(
      rawTree, localModel(options).spec(), {targets.x, bandwidths}, farthestRow(options, targets.kind),
      [&](const Windows& windows) { return likeliestFits(rawTree, options, windows); });
  if (options.derivative == 0) {
    for (double& value : fits.values) value = inverseLink(options.family, value);
  }
  return estimateOf(std::move(fits), options.degree, std::move(bandwidths));
}

}  // namespace kernreg
