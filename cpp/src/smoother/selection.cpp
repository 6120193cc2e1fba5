// A Smoother's bandwidths: the searches, and what they share with its intervals.

#include "bandwidth/selectors.hpp"
#include "kernels/constants.hpp"
#include "local/bandwidths.hpp"
#include "numerics/error.hpp"
#include "smoother/smoother.hpp"

namespace kernreg {
namespace {

// Whether a selector gives the same answer for both. A caller's function may have changed.
bool searchesAlike(const SmoothOptions& a, const SmoothOptions& b) {
  return a.selector == b.selector && a.estimator == b.estimator && a.kernel.name == b.kernel.name &&
         a.kernel.function == nullptr && a.degree == b.degree && a.derivative == b.derivative &&
         a.family == b.family && a.robust == b.robust && a.allowForCorrelation == b.allowForCorrelation &&
         a.correctBoundary == b.correctBoundary;
}

}  // namespace

const Pilot& Smoother::pilot(const SmoothOptions& options) {
  if (pilot_ && pilot_->suits(options)) return *pilot_;
  variances_.reset();
  robustTree_.reset();
  return pilot_.emplace(observationsOf(sample_), options);
}

Observations Smoother::observations(const SmoothOptions& options) {
  Observations data = observationsOf(sample_);
  if (options.robust > 0 && !pilot(options).robustWeights().empty())
    data.weights = pilot(options).robustWeights();
  return data;
}

const Tree& Smoother::linearTree(const SmoothOptions& options) {
  if (goesBySpacings(options)) return spacings(options).tree;
  if (options.robust == 0 || pilot(options).robustWeights().empty()) return tree();
  if (robustTree_) return *robustTree_;
  Column factors(pilot(options).robustWeights());
  for (std::size_t row = 0; row < factors.size(); ++row)
    factors[row] /= factors[row] > 0 ? sample_.weight(row) : 1;
  return robustTree_.emplace(sample_.x, sample_.masses(factors));
}

Selection Smoother::search(const SmoothOptions& asked) {
  if (asked.kernel.function != nullptr && asked.selector == Selector::automatic) {
    // A function is summed directly, so the Gaussian of the same spread stands in for it.
    SmoothOptions gaussian = asked;
    gaussian.kernel = kernelNamed("gaussian");
    return {selectBandwidth(gaussian).bandwidth / kernelSpread(asked.kernel), 0, {}, {}};
  }

  SmoothOptions options = asLocalPolynomial(asked);
  options.adjust = 1;
  const BandwidthProblem problem(options, observations(options), linearTree(options), sample_.response);
  const Tree* raw = options.family == Family::gaussian ? nullptr : &rawTree();
  switch (options.selector) {
    case Selector::automatic:
      return selectByResiduals(problem, raw, &pilot(options));
    case Selector::cv:
    case Selector::gcv:
    case Selector::aicc:
      // Likelihood fits are slow, and the pilot tells a search where to stop.
      return selectByResiduals(problem, raw, raw != nullptr ? &pilot(options) : nullptr);
    case Selector::baggedCv:
      return baggedCv(problem, sample_, [&](Sample bag) {
        SmoothOptions ofBag = asked;
        ofBag.selector = Selector::cv;
        return bag.xExtent.length() > 0 ? Smoother(std::move(bag)).search(ofBag).bandwidth
                                        : problem.limits.max;
      });
    default:
      break;
  }
  if (raw != nullptr) problem.refuse("is not defined for a family");
  if (options.selector == Selector::ruleOfThumb) return ruleOfThumb(problem);
  if (options.selector == Selector::plugin) return directPlugIn(problem);
  if (options.selector == Selector::oscv) return oneSidedCv(problem);
  options.interval.reset();
  const Variances& noise = variances(options);
  return bootstrapBandwidth(problem, pilot(options), noise);
}

const Selection& Smoother::selectBandwidth(const SmoothOptions& options) {
  if (options.selector == Selector::given || options.degree < 0 || options.degree > 3) {
    fail(ErrorCode::invalidOption, {"A selector or a degree is out of range."});
  }
  checkResponse(options.family, sample_.yExtent);
  for (const Search& done : searches_) {
    if (searchesAlike(done.options, options)) return done.selection;
  }
  if (!searches_.empty() && searches_.front().options.kernel.function != nullptr) searches_.pop_front();
  return searches_.emplace_front(options, search(options)).selection;
}

SmoothOptions Smoother::withBandwidth(SmoothOptions options, std::string* warning) {
  if (options.selector == Selector::given) return options;
  const Selection& selection = selectBandwidth(options);
  options.bandwidth = selection.bandwidth;
  if (warning != nullptr) *warning = warningOf(selection);
  return options;
}

Column Smoother::bandwidths(const SmoothOptions& options, Values centres, const Tree* kept) {
  Column widths = bandwidthsAt(sample_, options, centres);
  if (options.selector != Selector::automatic) return widths;
  SmoothOptions fitted = options;
  fitted.degree = asLocalPolynomial(options).degree;
  return widenWhereSparse(kept != nullptr ? *kept : tree(), fitted, centres, widths, sample_.rowsPerPoint());
}

}  // namespace kernreg
