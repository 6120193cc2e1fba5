#include "estimators/local_polynomial/local_polynomial.hpp"

#include "data/linear_binning.hpp"
#include "estimators/textbook/textbook.hpp"
#include "sums/one_pass.hpp"

namespace kernreg {
namespace {

struct BinningOptions {
  bool isAsked;
  std::optional<int> count;
};

class LocalPolynomial final : public TextbookEstimator {
 public:
  LocalPolynomial(const TextbookOptions& options, BinningOptions binning, PreparedSample& data)
      : TextbookEstimator(options, data), binning_(binning) {}

 private:
  std::unique_ptr<TextbookEstimator> rebuilt(const TextbookOptions& options,
                                             PreparedSample& data) const override {
    return std::make_unique<LocalPolynomial>(options, binning_, data);
  }

  Estimate fitWindows(const Windows& windows, Targets::Kind kind) override {
    std::optional<WindowValues> fits = fitToBins(windows, kind);
    if (!fits) fits = fitInOnePass(windows, kind);
    if (!fits) fits = fitTo(finalMasses(), windows, kind);
    for (double& value : fits->values)
      value = data_.facts().response.restore(value, options_.smoother.derivative);
    return estimateOf(std::move(*fits), options_.smoother.degree);
  }

  WindowValues fitTo(const Tree& tree, const Windows& windows, Targets::Kind kind) const {
    return options_.smoother.estimates(tree, windows, kind, options_.smoother.derivative);
  }

  std::optional<WindowValues> fitToBins(const Windows& windows, Targets::Kind kind) {
    if (!binning_.isAsked) return {};
    const auto count = binCount(data_.facts().xExtent, options_.window.fixedBandwidth(), binning_.count);
    if (!count) return {};
    const Sample* rows = data_.unsorted();
    LinearBins bins = rows != nullptr ? LinearBins(*rows, *count) : LinearBins(data_.sorted(), *count);
    return fitTo(Tree(bins.x, std::move(bins.masses)), windows, kind);
  }

  // Rows that are still unsorted have windows of one width. An interval would sort them anyway.
  std::optional<WindowValues> fitInOnePass(const Windows& windows, Targets::Kind kind) const {
    const Sample* rows = data_.unsorted();
    if (rows == nullptr || options_.interval) return {};
    const SumSpec spec = options_.smoother.model().spec();
    const std::optional<OnePass> pass = OnePass::over(*rows, spec, windows);
    if (!pass) return {};

    WindowValues fits = fitTo(pass->tree(), windows, kind);
    const Indices doubtful = rowsWhere(windows.size(), [&](std::size_t i) { return fits.unresolved[i]; });
    if (doubtful.empty()) return fits;
    const PickedWindows again(windows, doubtful);
    const SortedSample near = pass->rowsFor(spec, again);
    fits.place(doubtful, fitTo(Tree(near.x, near.masses()), again, Targets::Kind::given));
    return fits;
  }

  BinningOptions binning_;
};

}  // namespace

EstimatorPointer createLocalPolynomial(const ResolvedOptions& options, PreparedSample& data) {
  const BinningOptions binning{options.given.algorithm == Algorithm::binned, options.given.bins};
  return std::make_unique<LocalPolynomial>(TextbookOptions(options), binning, data);
}

}  // namespace kernreg
