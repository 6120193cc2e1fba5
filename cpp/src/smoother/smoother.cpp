#include "smoother/smoother.hpp"

#include "data/linear_binning.hpp"
#include "estimators/convolution/priestley_chao.hpp"
#include "estimators/likelihood/likelihood.hpp"
#include "estimators/local_polynomial/local_polynomial.hpp"
#include "estimators/lowess/lowess.hpp"
#include "numerics/error.hpp"

namespace kernreg {
namespace {

// The package explains each bad option in full. This guards the engine from C++ callers' slips.
void checkRanges(const SmoothOptions& options, const Locations& locations) {
  const bool hasWidth = options.selector != Selector::given || options.bandwidth > 0 || options.span > 0 ||
                        options.neighbors > 0;
  const bool ordersFit = options.derivative >= 0 &&
                         (options.estimator == Estimator::adaptive
                              ? options.derivative <= 2
                              : options.derivative <= 3 && options.degree >= 0 && options.degree <= 3);
  if (!hasWidth || !ordersFit || !(options.adjust > 0) || locations.points == 0 || options.bins == 1) {
    fail(ErrorCode::invalidOption, {"A bandwidth, degree, derivative or count is out of range."});
  }
}

Curve finish(Estimate estimate, const Layout& layout, const SampleFacts& facts,
             const SmoothOptions& options) {
  if (const double perUnit = integerPower(options.xUnit, options.derivative); perUnit != 1) {
    for (Column* column : {&estimate.y, &estimate.lower, &estimate.upper, &estimate.se}) {
      for (double& value : *column) value *= perUnit;
    }
  }
  return layout.arrange(std::move(estimate), facts);
}

template <class Rows>
Estimate binnedEstimate(const Rows& sample, const SmoothOptions& options, Targets targets,
                        Column bandwidths) {
  Bins bins(sample, options.bins, options.bandwidth * options.adjust);
  return localPolynomial(Tree(bins.x, std::move(bins.masses)), sample.response, options, targets,
                         std::move(bandwidths));
}

bool needsSorting(const SmoothOptions& options, const Locations& locations) {
  const bool oneBandwidth =
      options.selector == Selector::given && options.span == 0 && options.neighbors == 0;
  const bool plain = options.robust == 0 && options.family == Family::gaussian && !options.interval;
  return options.estimator != Estimator::localPolynomial || !oneBandwidth || !plain ||
         locations.kind == Targets::Kind::points;
}

}  // namespace

const Tree& Smoother::tree() {
  return tree_ ? *tree_ : tree_.emplace(sample_.x, sample_.masses());
}

const Tree& Smoother::rawTree() {
  return rawTree_ ? *rawTree_ : rawTree_.emplace(treeOfRawResponse(sample_));
}

const Spacings& Smoother::spacings(const SmoothOptions& options) {
  if (options.estimator == Estimator::gasserMuller) return gasserMuller().spacings();
  const auto stretch =
      options.correctBoundary ? Spacings::Stretch::fromPrevious : Spacings::Stretch::asPrinted;
  if (spacings_ && spacings_->stretch == stretch) return *spacings_;
  // They may borrow the old spacings' x.
  variances_.reset();
  return spacings_.emplace(sample_, stretch);
}

const GasserMuller& Smoother::gasserMuller() {
  return gasserMuller_ ? *gasserMuller_ : gasserMuller_.emplace(sample_);
}

Estimate Smoother::textbookEstimate(const SmoothOptions& options, Targets targets) {
  Column bandwidths = this->bandwidths(options, targets.x);
  if (options.estimator == Estimator::priestleyChao) {
    return priestleyChao(spacings(options), sample_.response, options, targets, std::move(bandwidths));
  }
  if (options.estimator == Estimator::gasserMuller) {
    return gasserMuller().estimate(options, targets, std::move(bandwidths));
  }
  if (options.family != Family::gaussian) {
    return localLikelihood(rawTree(), options, targets, std::move(bandwidths));
  }
  if (shouldBin(options, sample_.xExtent, options.bandwidth * options.adjust)) {
    return binnedEstimate(sample_, options, targets, std::move(bandwidths));
  }
  const Column weights = robustnessWeights(sample_, tree(), options);
  if (weights.empty())
    return localPolynomial(tree(), sample_.response, options, targets, std::move(bandwidths));
  const Tree kept(sample_.x, sample_.masses(weights));
  return localPolynomial(kept, sample_.response, options, targets,
                         this->bandwidths(options, targets.x, &kept));
}

Estimate Smoother::estimate(const SmoothOptions& options, Targets targets) {
  checkResponse(options.family, sample_.yExtent);
  if (options.estimator == Estimator::adaptive) return adaptive_.estimate(options, targets);
  if (options.estimator == Estimator::lowess) return lowess(sample_, tree(), options, targets);
  std::string warning;
  const SmoothOptions chosen = withBandwidth(options, &warning);
  Estimate estimate = textbookEstimate(chosen, targets);
  if (!warning.empty()) estimate.warnings.push_back(std::move(warning));
  if (options.interval) addTextbookInterval(estimate, chosen, targets.x);
  return estimate;
}

Curve Smoother::smooth(const SmoothOptions& options, Locations locations) {
  checkRanges(options, locations);
  const bool atRows = locations.kind == Targets::Kind::points;
  const Layout layout = atRows ? Layout(sample_) : Layout(std::move(locations), sample_.xExtent);
  return finish(estimate(options, layout.targets()), layout, sample_, options);
}

Curve smooth(Sample sample, const SmoothOptions& options, Locations locations) {
  if (needsSorting(options, locations))
    return Smoother(std::move(sample)).smooth(options, std::move(locations));
  checkRanges(options, locations);
  const Layout layout(std::move(locations), sample.xExtent);
  const Targets targets = layout.targets();
  Column bandwidth(1, options.bandwidth * options.adjust);
  if (shouldBin(options, sample.xExtent, bandwidth[0]))
    return finish(binnedEstimate(sample, options, targets, std::move(bandwidth)), layout, sample, options);
  if (std::optional<Estimate> estimate = localPolynomialInOnePass(sample, options, targets))
    return finish(std::move(*estimate), layout, sample, options);

  const SortedSample sorted(std::move(sample));
  const Tree tree(sorted.x, sorted.masses());
  return finish(localPolynomial(tree, sorted.response, options, targets, std::move(bandwidth)), layout,
                sorted, options);
}

}  // namespace kernreg
