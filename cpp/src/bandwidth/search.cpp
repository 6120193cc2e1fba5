#include "bandwidth/search.hpp"

#include <cmath>

#include "numerics/error.hpp"
#include "numerics/progress.hpp"
#include "numerics/sort.hpp"

namespace kernreg {
namespace {

// Bandwidths lie on a lattice in log h that runs down from the upper limit. The scan takes every
// `scanStep`-th place, a factor of 1.25.
constexpr int scanStep = 4096;
constexpr double logPerPlace = 0.2231435513142098 / scanStep;
constexpr int maxScanSteps = 400;
constexpr int leapSteps = 4;

constexpr int maxMinima = 3;
// A smooth minimum is placed by a parabola once the step is this small.
constexpr int parabolaStep = scanStep / 16;
// A jagged one is first combed at this step, and then the best few places are followed down.
constexpr int combStep = scanStep / 16;
constexpr int jaggedBeam = 4;

// Criteria this close are equal but for rounding, and the smoother curve wins.
constexpr double rounding = 1e-11;
// The fits behind them are only good to this.
constexpr double fitRounding = 1e-8;

// Bins may be this many times wider than planned, rather than that all the rows be read.
constexpr double scanTolerance = 4;
constexpr double fineTolerance = 8;
constexpr double maxWidening = 4;

struct Evaluation {
  int place;
  double value;

  bool beats(const Evaluation& other) const {
    return value + (place > other.place ? rounding : -rounding) < other.value;
  }
};

class Search {
 public:
  Search(FunctionRef<Score(Trial)> criterion, const SearchPlan& plan)
      : criterion_(criterion),
        plan_(plan),
        lastPlace_(scanStep * static_cast<int>(std::min<double>(
                                  std::log(plan.limits.max / plan.limits.min) / (logPerPlace * scanStep),
                                  maxScanSteps))) {}

  Selection run() {
    scan();
    const int scanned = size_;
    Evaluation best{0, infinity};
    for (int tried = 0; tried < maxMinima; ++tried) {
      const std::optional<int> next = mostPromising(scanned, best.value);
      if (!next) break;
      refined_[*next] = true;
      const Evaluation found = refine(evaluations_[*next].place);
      if (found.beats(best)) best = found;
    }
    return finish(best, scanned);
  }

 private:
  double bandwidthAt(int place) const { return plan_.limits.max * exponential(-logPerPlace * place); }

  // Narrow windows cost the most. A criterion that is climbing can only dip again over a broad range, since
  // detail that one bandwidth resolves, all smaller ones do too.
  int strideAfter(int rises) const { return plan_.jagged ? 1 : std::clamp(rises / 2, 1, 3); }

  // Whether the last evaluation shows that no minimum is near. A far-off x makes long stretches of that kind.
  bool isUneventful(Score score) const {
    if (size_ < 3) return false;
    const double change = score.value - evaluations_[size_ - 2].value;
    const double changeBefore = evaluations_[size_ - 2].value - evaluations_[size_ - 3].value;
    const bool turnsUp = change > fitRounding && changeBefore < -fitRounding;
    if (std::abs(change) < plan_.flat) return !turnsUp;
    return change < 0 && score.value - score.bound > plan_.remote;
  }

  void scan() {
    double lowest = infinity;
    int rises = 0;
    int leaps = 0;
    int walkUntil = 0;
    for (int place = 0; place <= lastPlace_;) {
      const double h = bandwidthAt(place);
      const Score score = criterion_({h, plan_.scanWidth * h, scanTolerance * plan_.scanWidth * h});
      evaluations_[size_++] = {place, score.value};
      const bool uneventful = isUneventful(score);
      if (leaps > 0 && !uneventful) {
        // Something lies under this leap or, if the criterion has risen, under the one before.
        size_ -= leaps > 1 && score.value > evaluations_[size_ - 2].value ? 2 : 1;
        walkUntil = std::exchange(place, evaluations_[size_ - 1].place + scanStep);
        lowest = std::ranges::min(std::span(evaluations_).first(size_), {}, &Evaluation::value).value;
        leaps = rises = 0;
        continue;
      }
      if (score.value > lowest && score.bound > lowest) break;
      lowest = std::min(lowest, score.value);
      if (place >= walkUntil) reportProgress(0.8 * place / (lastPlace_ + 1));

      rises = size_ > 1 && score.value > evaluations_[size_ - 2].value + rounding ? rises + 1 : 0;
      const bool mayLeap = place >= walkUntil && place + 2 * leapSteps * scanStep <= lastPlace_;
      leaps = uneventful && mayLeap ? leaps + 1 : 0;
      place += scanStep * (leaps > 0 ? leapSteps : strideAfter(rises));
    }
  }

  // The scan's lowest minimum that is not yet refined, and whose sides are steep enough to beat `best`.
  std::optional<int> mostPromising(int scanned, double best) const {
    std::optional<int> chosen;
    for (int i = 0; i < scanned; ++i) {
      const Evaluation& wider = evaluations_[std::max(i - 1, 0)];
      const Evaluation& narrower = evaluations_[std::min(i + 1, scanned - 1)];
      const Evaluation& own = evaluations_[i];
      if (refined_[i] || (i > 0 && wider.beats(own)) || (i + 1 < scanned && narrower.beats(own))) continue;
      const double rise = std::max(wider.value, narrower.value) - own.value;
      const bool promising = own.value - (plan_.jagged ? 4 : 0.5) * rise < best;
      if (promising && (!chosen || own.beats(evaluations_[*chosen]))) chosen = i;
    }
    return chosen;
  }

  // Within one refinement the rows are merged alike, so that small differences are real.
  double valueAt(int place) {
    if (place < 0 || place > lastPlace_) return infinity;
    for (int i = firstFine_; i < size_; ++i) {
      if (evaluations_[i].place == place) return evaluations_[i].value;
    }
    const double value = criterion_({bandwidthAt(place), fineWidth_, fineTolerance * fineWidth_}).value;
    evaluations_[size_++] = {place, value};
    return value;
  }

  // Moves the best `count` evaluations of this refinement to its front.
  void rank(int count) {
    for (int i = firstFine_; i < firstFine_ + count; ++i) {
      for (int j = i + 1; j < size_; ++j) {
        if (evaluations_[j].beats(evaluations_[i])) std::swap(evaluations_[i], evaluations_[j]);
      }
    }
  }

  Evaluation refine(int centre) {
    firstFine_ = size_;
    const double planned = plan_.fineWidth * bandwidthAt(centre);
    fineWidth_ = std::clamp(plan_.affordableWidth, planned, maxWidening * planned);
    const int reach = (plan_.jagged ? 2 : 1) * scanStep;
    const int beam = plan_.jagged ? jaggedBeam : 1;
    int step = plan_.jagged ? combStep : scanStep;
    for (int place = centre - reach; place <= centre + reach; place += step) valueAt(place);

    for (rank(beam); step > (plan_.jagged ? 2 : parabolaStep); rank(beam)) {
      step /= 2;
      for (int i = firstFine_; i < std::min(firstFine_ + beam, size_); ++i) {
        valueAt(evaluations_[i].place - step);
        valueAt(evaluations_[i].place + step);
      }
    }

    const Evaluation best = evaluations_[firstFine_];
    const double wider = valueAt(best.place - step) - best.value;
    const double narrower = valueAt(best.place + step) - best.value;
    if (const double shift = (wider - narrower) / (2 * (wider + narrower)); std::abs(shift) < 1) {
      valueAt(best.place + nearestInteger(shift * step));
    }
    rank(1);
    return evaluations_[firstFine_];
  }

  Selection finish(Evaluation best, int scanned) const {
    Column bandwidths(size_);
    Column values(size_);
    std::size_t count = 0;
    for (int i = 0; i < size_; ++i) {
      const auto supersedes = [&](const Evaluation& later) { return later.place == evaluations_[i].place; };
      if (!(evaluations_[i].value < infinity) ||
          std::any_of(&evaluations_[i + 1], &evaluations_[size_], supersedes))
        continue;
      bandwidths[count] = bandwidthAt(evaluations_[i].place);
      values[count++] = evaluations_[i].value;
    }
    Sorted sorted = sortWithOrder({bandwidths.data(), count});
    std::optional<Selection::Limit> limit;
    if (best.place >= evaluations_[scanned - 1].place) limit = Selection::Limit::lower;
    if (best.place == 0) limit = Selection::Limit::upper;
    return {.bandwidth = best.value < infinity ? bandwidthAt(best.place) : notANumber,
            .limit = limit,
            .bandwidths = std::move(sorted.values),
            .criterion = gather(values, sorted.order)};
  }

  FunctionRef<Score(Trial)> criterion_;
  const SearchPlan& plan_;
  int lastPlace_;
  // The scan's, and then those of each refinement.
  std::array<Evaluation, maxScanSteps + 1 + maxMinima * 160> evaluations_;
  std::array<bool, maxScanSteps + 1> refined_{};
  int size_ = 0;
  int firstFine_ = 0;
  double fineWidth_ = 0;
};

}  // namespace

BandwidthSelection Selection::report() const {
  BandwidthSelection result{
      bandwidth, {bandwidths.begin(), bandwidths.end()}, {criterion.begin(), criterion.end()}, {}};
  if (!limit) return result;
  result.warnings.push_back(message(
      {"The bandwidth search ended on its ",
       limit == Limit::upper ? "upper limit: one polynomial fits all the rows as well as any curve."
                             : "lower limit: the noise may be tiny, or shared by neighbouring rows."}));
  return result;
}

Selection minimiseCriterion(FunctionRef<Score(Trial)> criterion, const SearchPlan& plan) {
  return Search(criterion, plan).run();
}

}  // namespace kernreg
