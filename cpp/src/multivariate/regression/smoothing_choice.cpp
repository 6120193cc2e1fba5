#include "multivariate/regression/smoothing_choice.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/bandwidth/bandwidth_search.hpp"
#include "multivariate/bandwidth/rule_of_thumb.hpp"
#include "multivariate/data/spread.hpp"

namespace kernreg::multivariate {
namespace {

// Outside these limits nothing changes but that powers of u leave the range of a double.
double clampedInverse(double bandwidth, const Extent& extent) {
  const double range = extent.length() > 0 ? extent.length() : 1;
  return 1 / std::clamp(bandwidth, 1e-30 * range, 1e15 * range);
}

// Fills in the window where the options give a bandwidth, and returns the other columns.
std::vector<int> applyGiven(Window& window, std::span<const Extent> extents, const Coordinates& coordinates,
                            const RegressionOptions& options) {
  std::vector<int> free;
  for (int j = 0; j < std::ssize(window.inverseBandwidth); ++j) {
    const bool isLevel = j >= coordinates.continuous();
    const std::optional<double> given =
        !isLevel && coordinates.hasMatrix() ? 1 : options.bandwidths[coordinates.sources()[j]];
    if (given) {
      window.inverseBandwidth[j] = isLevel ? inverseOfLambda(*given) : clampedInverse(*given, extents[j]);
    } else {
      free.push_back(j);
    }
  }
  return free;
}

// Takes the units' means, as rows.
Sample meansOf(Units& units, const Sample& sample) {
  normaliseToMeanOne(units.means.weights);
  return {std::exchange(units.means, {}), sample.continuous, sample.maxDistance, false, sample.centre};
}

// What a rule minimises, if anything.
std::optional<Score> scoreOf(BandwidthRule rule, bool hasClusters) {
  switch (rule) {
    case BandwidthRule::automatic:
      return hasClusters ? Score::crossValidation : Score::aicc;
    case BandwidthRule::aicc:
      return Score::aicc;
    case BandwidthRule::crossValidation:
      return Score::crossValidation;
    case BandwidthRule::ruleOfThumb:
      return {};
  }
  __builtin_unreachable();
}

void chooseFree(SmoothingChoice& choice, const Sample& sample, std::span<const int> free,
                BandwidthRule rule) {
  Window& window = choice.smoothing.window;
  const Window reference = ruleOfThumb(sample, *window.kernel, sample.continuous);
  for (const int j : free) window.inverseBandwidth[j] = reference.inverseBandwidth[j];
  const std::optional<Score> score = scoreOf(rule, !sample.data.clusters.empty());
  if (!score) return;

  if (rule == BandwidthRule::automatic) choice.units = findUnits(sample.data, sample.frequency);
  const std::optional<Sample> merged =
      choice.units ? std::optional(meansOf(*choice.units, sample)) : std::nullopt;
  const BandwidthChoice found =
      searchBandwidths(merged ? *merged : sample, window, free, choice.smoothing.degree, *score);
  window = found.window;
  if (!merged && score == scoreOf(rule, false)) choice.score = found.score;
  choice.tooFewRows = found.tooFewRows;
}

// The counts and scales of R's loess.
void applySpan(Smoothing& smoothing, const Sample& sample, double span, double adjust, bool mayNarrow) {
  const double count = sample.count();
  smoothing.neighbours = {.count = std::min(count, std::max(1.0, std::floor(span * count + 1e-5))),
                          .adjust = std::sqrt(std::max(span, 1.0)) * adjust,
                          .mayNarrow = mayNarrow};
  if (!mayNarrow) return;
  for (int j = 0; j < sample.continuous; ++j) {
    smoothing.window.inverseBandwidth[j] = 1 / trimmedSpread(sample.data.x.column(j), sample.counts());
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
  const bool mayNarrow = options.span && automatic && freeContinuous == sample.continuous;
  smoothing.widensWhereSparse = !options.span && automatic && freeContinuous > 0;
  if (smoothing.widensWhereSparse && options.family == Family::poisson) {
    // Among a few counts, a polynomial in the exponent can shoot off to any height.
    smoothing.maxMean = 2 * extentOf(sample.data.y).max;
  }
  choice.followsData = options.span || freeContinuous > 0;

  if (std::ssize(free) > (mayNarrow ? freeContinuous : 0)) chooseFree(choice, sample, free, options.rule);
  for (int j = 0; j < sample.continuous; ++j) smoothing.window.inverseBandwidth[j] /= options.adjust;
  if (options.span) applySpan(smoothing, sample, *options.span, options.adjust, mayNarrow);
  if (options.span || options.adjust != 1) choice.score.reset();
  return choice;
}

}  // namespace kernreg::multivariate
