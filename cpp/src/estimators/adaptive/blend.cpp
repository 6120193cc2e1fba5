#include "estimators/adaptive/blend.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "numerics/simd.hpp"

namespace kernreg::adaptive {
namespace {

// A run's part of Mallows' Cp.
class Criterion {
 public:
  Criterion(const Runs& runs, const Noise& noise)
      : runs_(runs),
        variance_(noise.variance),
        dfCost_(2 + extraDfCost * std::sqrt(std::min(1.0, manyDf / noise.pilotDf))) {}

  double operator()(const Candidate& candidate, int run) const {
    const double miss = runs_.y[run] - candidate.fit[run];
    return runs_.precision[run] * square(miss) / variance_[run] + dfCost_ * candidate.leverage[run];
  }

 private:
  const Runs& runs_;
  const Column& variance_;
  double dfCost_;
};

// In doublings. Beyond half the widest span, all fits are nearly the same line.
double logSpan(const Candidate& candidate) {
  return std::log(std::min(candidate.span, widestSpan / 2)) / std::log(2.0);
}

// The mean log span, with each candidate weighted by its likelihood over all the data.
double overallLogSpan(const Runs& runs, const Candidates& candidates, const Criterion& criterion) {
  Column costs(candidates.size());
  double least = infinity;
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    double cost = priorCost(candidates[k]);
    for (int run = 0; run < runs.size(); ++run) cost += criterion(candidates[k], run);
    costs[k] = cost;
    least = std::min(least, cost);
  }
  Double2 sums{};
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    sums += exponential((least - costs[k]) / 2) * Double2{logSpan(candidates[k]), 1};
  }
  return sums[0] / sums[1];
}

// Gaussian windows in rank, half their sd apart, within which the candidates are compared. They weigh cells
// of runs, so that their work does not grow with the number of runs.
class Windows {
 public:
  Windows(const Runs& runs, double width)
      : count_(static_cast<int>(std::min(2.0 * runs.size(), 2 / width + 3))) {
    const double step = 1 / (width * (count_ - 1) * cellsPerWindow);
    for (int k = 0; k <= reach; ++k) kernel_[k] = exponential(-0.5 * square(k * step));
  }

  int count() const { return count_; }
  int cells() const { return (count_ - 1) * cellsPerWindow + 1; }

  // Shares an amount at a rank between the two nearest cells.
  void deposit(Column& cellSums, double rank, double amount) const {
    const double place = rank * (cells() - 1);
    const int cell = std::min(nearestInteger(place - 0.5), cells() - 2);
    cellSums[cell] += (cell + 1 - place) * amount;
    cellSums[cell + 1] += (place - cell) * amount;
  }

  double sum(const Column& cellSums, int window) const {
    const int centre = window * cellsPerWindow;
    double total = 0;
    for (int cell = std::max(0, centre - reach); cell <= std::min(cells() - 1, centre + reach); ++cell) {
      total += kernel_[std::abs(cell - centre)] * cellSums[cell];
    }
    return total;
  }

 private:
  static constexpr int cellsPerWindow = 2;
  static constexpr int reach = 7 * cellsPerWindow;
  int count_;
  std::array<double, reach + 1> kernel_{};
};

}  // namespace

Blend blendCandidates(const Design& design, const Candidates& candidates, const Noise& noise) {
  const Runs& runs = design.runs;
  const Criterion criterion(runs, noise);
  const double overall = overallLogSpan(runs, candidates, criterion);
  const Windows windows(runs, comparisonWidth * exponential(comparisonExponent * overall * std::log(2.0)));

  Column costs(candidates.size() * windows.count());
  Column least(windows.count(), infinity);
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    const Candidate& candidate = candidates[k];
    Column cellSums(windows.cells(), 0.0);
    for (int run = 0; run < runs.size(); ++run) {
      windows.deposit(cellSums, runs.rank(run), criterion(candidate, run));
    }
    const double prior =
        priorCost(candidate) / (2 * sharpness) + strayingCost * square(logSpan(candidate) - overall);
    for (int window = 0; window < windows.count(); ++window) {
      const double cost = prior + windows.sum(cellSums, window);
      costs[k * windows.count() + window] = cost;
      least[window] = std::min(least[window], cost);
    }
  }

  Column totals(windows.count(), 0.0);
  Blend blend;
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    Member member{candidates[k].axis, candidates[k].level, {}, Column(windows.count())};
    bool hasShare = false;
    for (int window = 0; window < windows.count(); ++window) {
      const double excess = costs[k * windows.count() + window] - least[window];
      member.shares[window] = std::max(0.0, exponential(-sharpness * excess) - minShare);
      totals[window] += member.shares[window];
      hasShare = hasShare || member.shares[window] > 0;
    }
    if (!hasShare) continue;
    member.bandwidths = bandwidthsFor(runs, design.axes[member.axis], candidates[k].span);
    blend.push_back(std::move(member));
  }
  for (Member& member : blend) {
    for (int window = 0; window < windows.count(); ++window) member.shares[window] /= totals[window];
  }
  return blend;
}

// A quadratic B-spline, so that shares have no corners and stay between 0 and 1.
double Member::shareAt(double rank) const {
  const int last = static_cast<int>(shares.size()) - 1;
  const int nearest = nearestInteger(rank * last);
  const double offset = rank * last - nearest;
  return square(0.5 - offset) / 2 * shares[std::max(nearest - 1, 0)] +
         (0.75 - square(offset)) * shares[nearest] +
         square(0.5 + offset) / 2 * shares[std::min(nearest + 1, last)];
}

}  // namespace kernreg::adaptive
