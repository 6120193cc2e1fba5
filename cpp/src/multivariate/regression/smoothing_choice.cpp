#include "multivariate/regression/smoothing_choice.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/bandwidth/bandwidth_search.hpp"
#include "multivariate/bandwidth/rule_of_thumb.hpp"
#include "multivariate/data/copies.hpp"
#include "multivariate/data/spread.hpp"

namespace kernreg::multivariate {
namespace {

// Outside these limits nothing changes but that powers of u leave the range of a double.
double continuousSteepness(double bandwidth, const Extent& extent) {
  const double range = extent.length() > 0 ? extent.length() : 1;
  return 1 / std::clamp(bandwidth, 1e-30 * range, 1e15 * range);
}

// Fills in the window where the options give a bandwidth, and returns the other columns.
std::vector<int> applyGiven(Window& window, std::span<const Extent> extents, const Coordinates& coordinates,
                            const RegressionOptions& options) {
  std::vector<int> free;
  for (int j = 0; j < std::ssize(window.steepness); ++j) {
    const bool isLevel = j >= coordinates.continuous();
    const std::optional<double> given =
        !isLevel && coordinates.hasMatrix() ? 1 : options.bandwidths[coordinates.sources()[j]];
    if (given) {
      window.steepness[j] = isLevel ? levelSteepness(*given) : continuousSteepness(*given, extents[j]);
    } else {
      free.push_back(j);
    }
  }
  return free;
}

// Each row once, if the sample holds copies or counts that stand for them.
std::optional<Sample> withoutCopies(const Sample& sample) {
  std::optional<Originals> originals = findOriginals(sample.data, sample.frequency);
  if (!originals) return {};
  normaliseToMeanOne(originals->rows.weights);
  return Sample{std::move(originals->rows), sample.continuous, sample.farthest, false, sample.centre};
}

void chooseFree(SmoothingChoice& choice, const Sample& sample, std::span<const int> free,
                BandwidthRule rule) {
  Window& window = choice.smoothing.window;
  const Window reference = ruleOfThumb(sample, *window.kernel, sample.continuous);
  for (const int j : free) window.steepness[j] = reference.steepness[j];
  if (rule == BandwidthRule::ruleOfThumb) return;

  const Score score = rule == BandwidthRule::crossValidation ? Score::crossValidation : Score::aicc;
  const std::optional<Sample> originals =
      rule == BandwidthRule::automatic ? withoutCopies(sample) : std::nullopt;
  const BandwidthChoice found =
      searchBandwidths(originals ? *originals : sample, window, free, choice.smoothing.degree, score);
  window = found.window;
  if (!originals) choice.score = found.score;
  if (found.tooFewRows)
    choice.warnings.emplace_back("There are too few rows to choose bandwidths, so the fit is a global one.");
}

// The counts and scales of R's loess.
void applySpan(Smoothing& smoothing, const Sample& sample, double span, double adjust) {
  const double count = sample.count();
  smoothing.neighbours = std::min(count, std::max(1.0, std::floor(span * count + 1e-5)));
  smoothing.stretch = std::sqrt(std::max(span, 1.0)) * adjust;
  if (!smoothing.mayNarrow) return;
  for (int j = 0; j < sample.continuous; ++j) {
    smoothing.window.steepness[j] = 1 / trimmedSpread(sample.data.x.column(j), sample.counts());
  }
}

}  // namespace

SmoothingChoice chooseSmoothing(const Sample& sample, std::span<const Extent> extents,
                                const Coordinates& coordinates, const RegressionOptions& options) {
  SmoothingChoice choice;
  Smoothing& smoothing = choice.smoothing;
  smoothing.window = {options.kernel, options.spherical, std::vector<double>(sample.columns())};
  smoothing.degree = options.degree;
  smoothing.family = options.family;

  const std::vector<int> free = applyGiven(smoothing.window, extents, coordinates, options);
  const auto freeContinuous = std::ranges::count_if(free, [&](int j) { return j < sample.continuous; });
  const bool automatic = options.rule == BandwidthRule::automatic;
  smoothing.mayNarrow = options.span && automatic && freeContinuous == sample.continuous;
  smoothing.widensWhereSparse = !options.span && automatic && freeContinuous > 0;
  if (smoothing.widensWhereSparse && options.family == Family::poisson) {
    // Among a few counts, a polynomial in the exponent can shoot off to any height.
    smoothing.ceiling = 2 * extentOf(sample.data.y).max;
  }
  choice.followsData = options.span || freeContinuous > 0;

  if (std::ssize(free) > (smoothing.mayNarrow ? freeContinuous : 0))
    chooseFree(choice, sample, free, options.rule);
  for (int j = 0; j < sample.continuous; ++j) smoothing.window.steepness[j] /= options.adjust;
  if (options.span) applySpan(smoothing, sample, *options.span, options.adjust);
  if (options.span || options.adjust != 1) choice.score.reset();
  return choice;
}

}  // namespace kernreg::multivariate
