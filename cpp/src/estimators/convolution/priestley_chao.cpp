#include "estimators/convolution/priestley_chao.hpp"

#include "estimators/convolution/convolution.hpp"

namespace kernreg {
namespace {

template <Spacings::Stretch Kind>
struct CachedSpacings : Spacings {
  explicit CachedSpacings(PreparedSample& data) : Spacings(data.sorted(), Kind) {}
};

class PriestleyChao final : public ConvolutionEstimator {
 public:
  using ConvolutionEstimator::ConvolutionEstimator;

 private:
  std::unique_ptr<TextbookEstimator> rebuilt(const TextbookOptions& options,
                                             PreparedSample& data) const override {
    return std::make_unique<PriestleyChao>(options, boundary_, data);
  }

  const Spacings& spacings() override {
    if (correctsEnds()) return data_.cache<CachedSpacings<Spacings::Stretch::fromPrevious>>();
    return data_.cache<CachedSpacings<Spacings::Stretch::asPrinted>>();
  }

  LocalSmoother smoother() const {
    LocalSmoother result = options_.smoother;
    result.degree = equivalent().degree;
    return result;
  }

  Estimate fitWindows(const Windows& windows, Targets::Kind kind) override {
    const Spacings& points = spacings();
    const Response response = data_.facts().response;
    const LocalSmoother local = smoother();
    if (correctsEnds()) {
      WindowValues fits = local.estimates(points.tree, windows, kind, 0);
      for (double& value : fits.values) value = response.restore(value);
      return estimateOf(std::move(fits), local.degree);
    }
    // The weights do not sum to 1, so the sum is their total times the weighted mean.
    const auto sums = [&](const Windows& some) {
      WindowValues totals(some.size());
      local.forEachFit(points.tree, some, [&](std::size_t i, const LocalFit& fit) {
        totals.values[i] = fit.totalWeight() * (points.unit / fit.window.h) * response.restore(fit.mean());
      });
      return totals;
    };
    return estimateOf(local.evaluate(points.tree, windows, kind, sums), 0);
  }

  // Of a point of weight 1, with the ends uncorrected.
  double kernelWeight(double x, Window window) {
    return options_.smoother.kernel((x - window.centre) / window.h) * (spacings().unit / window.h);
  }

  Column pointWeights(Window window) override {
    const Spacings& points = spacings();
    Column weights =
        correctsEnds() ? smoother().unitWeights(points.tree, window, points.x) : Column(points.x.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
      weights[i] = points.weight(i) * (correctsEnds() ? weights[i] : kernelWeight(points.x[i], window));
    }
    return weights;
  }

  double leverage(const Tree& tree, std::size_t point, const LocalFit& fit) override {
    if (correctsEnds()) return TextbookEstimator::leverage(tree, point, fit);
    return tree.masses()[point].weight() * kernelWeight(fit.window.centre, fit.window);
  }

  void addIntervalTo(Estimate& estimate, Values targets, LinearFit fit,
                     const IntervalOptions& interval) override {
    if (!correctsEnds()) fit.unnormalisedUnit = spacings().unit;
    addInterval(estimate, targets, fit, interval);
  }
};

}  // namespace

EstimatorPointer createPriestleyChao(const ResolvedOptions& options, PreparedSample& data) {
  return std::make_unique<PriestleyChao>(TextbookOptions(options),
                                         options.given.boundary.value_or(Boundary::correct), data);
}

}  // namespace kernreg
