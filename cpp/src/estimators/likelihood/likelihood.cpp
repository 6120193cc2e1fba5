#include "estimators/likelihood/likelihood.hpp"

#include <cmath>

#include "estimators/likelihood/window_likelihood.hpp"
#include "estimators/textbook/textbook.hpp"
#include "sums/recentred_fit.hpp"

namespace kernreg {
namespace {

// Near separation, whether a maximum is reached depends on the start. So one that was found from the fit next
// door is kept only if no term moves η more than this over one standard deviation of the rows.
constexpr double tameEffect = 3;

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
WindowValues maximumLikelihoodFits(const Tree& rawTree, Family family, const LocalSmoother& smoother,
                                   const Windows& windows) {
  const int derivative = smoother.derivative;
  const LocalModel model = smoother.model();
  SumSpec spec = model.spec();
  if (model.kernel.isCompact()) spec.highestPower = Quadrature::nodesPerCell - 1;
  const KernelSums kernelSums(rawTree, spec);
  const double highest = family == Family::binomial ? 1 : infinity;

  struct {
    Coefficients eta{};
    double centre = 0;
    int degree = LocalFit::noDegree;
  } last;
  Quadrature nodes;
  std::size_t nearest = 0;
  WindowValues fits(windows.size());
  smoother.forEachFit(rawTree, windows, [&](std::size_t i, const LocalFit& leastSquares) {
    const double mean = std::clamp(leastSquares.mean(), 0.0, highest);
    if (mean == 0 || highest - mean < nearlyCertain) {
      fits.set(i, derivative == 0 ? link(family, mean) : 0, smoother.degree);
      return;
    }
    if (leastSquares.degree > 0) {
      const Window window = leastSquares.window;
      nearest = rawTree.nearest(window.centre, nearest);
      WindowLikelihood likelihood(kernelSums, family, nodes, leastSquares,
                                  pointsThatMatter(kernelSums, window, model.degree, nearest));
      const auto found = [&](int degree, const Coefficients& guess, double maxEffect) {
        const std::optional<Coefficients> eta = likelihood.maximise(degree, guess, maxEffect);
        if (!eta) return false;
        const double value = derivative == 0 ? (*eta)[0] : derivativeOfMean(family, *eta, derivative);
        fits.set(i, derivative <= degree ? value : notANumber, degree);
        last = {*eta, window.centre, degree};
        return true;
      };
      // The fit next door is a guess that saves most of the steps.
      const double moved = window.centre - last.centre;
      const bool close = last.degree == leastSquares.degree && moved < leastSquares.spread() / 2;
      if (close && found(last.degree, taylorAt(last.eta, last.degree, moved), tameEffect)) return;
      for (int degree = leastSquares.degree; degree > 0; --degree) {
        if (found(degree, {link(family, mean)}, divergingEffect)) return;
      }
    }
    fits.set(i, derivative == 0 ? link(family, mean) : notANumber, std::min(leastSquares.degree, 0));
  });
  return fits;
}

// The masses of y as given, since a stretch of zeros must sum to exactly zero.
struct RawMasses {
  explicit RawMasses(PreparedSample& data) {
    const SortedSample& sample = data.sorted();
    Buffer<Mass> masses(sample.points(), Mass{});
    for (std::size_t point = 0; point < sample.points(); ++point) {
      for (std::size_t row = sample.firstRow[point]; row < sample.firstRow[point + 1]; ++row) {
        masses[point] += Mass::ofRow(sample.weight(row), sample.response.restore(sample.y[row]));
      }
    }
    tree = Tree(sample.x, std::move(masses), sample.circle);
  }

  Tree tree;
};

class LocalLikelihood final : public TextbookEstimator {
 public:
  LocalLikelihood(const TextbookOptions& options, PreparedSample& data) : TextbookEstimator(options, data) {
    checkResponse(options.family, data);
  }

  // As a LikelihoodFit.
  Column operator()(const LocalSmoother& smoother, const Windows& windows) const {
    return means(smoother, windows, Targets::Kind::given).values;
  }

 private:
  std::unique_ptr<TextbookEstimator> rebuilt(const TextbookOptions& options,
                                             PreparedSample& data) const override {
    return std::make_unique<LocalLikelihood>(options, data);
  }

  const Tree& intervalMasses() override { return data_.cache<RawMasses>().tree; }
  std::optional<LikelihoodFit> likelihood() override { return LikelihoodFit(*this); }

  Estimate fitWindows(const Windows& windows, Targets::Kind kind) override {
    return estimateOf(means(options_.smoother, windows, kind), options_.smoother.degree);
  }

  WindowValues means(const LocalSmoother& smoother, const Windows& windows, Targets::Kind kind) const {
    const Tree& tree = data_.cache<RawMasses>().tree;
    WindowValues fits = smoother.evaluate(tree, windows, kind, [&](const Windows& some) {
      return maximumLikelihoodFits(tree, options_.family, smoother, some);
    });
    if (smoother.derivative == 0) {
      for (double& value : fits.values) value = inverseLink(options_.family, value);
    }
    return fits;
  }
};

}  // namespace

EstimatorPointer createLocalLikelihood(const ResolvedOptions& options, PreparedSample& data) {
  return std::make_unique<LocalLikelihood>(TextbookOptions(options), data);
}

}  // namespace kernreg
