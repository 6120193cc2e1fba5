#include "estimators/adaptive/variance.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/regression.hpp"

namespace kernreg::adaptive {
namespace {

// The variance in each block, and the cost of predicting every block from the others.
struct Smooth {
  Column variances;
  double cost;
};

// `width` is a Gaussian's sd, in blocks. One residual's worth of the overall variance joins each window.
Smooth smoothBlocks(const Buffer<Evidence>& blocks, Evidence oneResidual, double width) {
  const int size = static_cast<int>(blocks.size());
  const auto shrunk = [overall = varianceOf(oneResidual)](Evidence evidence) {
    return mix(varianceOf(evidence), overall, overallVarianceShare);
  };
  Column kernel(size);
  for (int k = 0; k < size; ++k) kernel[k] = k == 0 ? 0 : exponential(-0.5 * square(k / width));

  Smooth smooth{Column(size), 0};
  for (int block = 0; block < size; ++block) {
    Evidence others = oneResidual;
    for (int k = 0; k < size; ++k) others += kernel[std::abs(k - block)] * blocks[k];
    smooth.cost += blocks[block][0] / shrunk(others) + blocks[block][1] * std::log(shrunk(others));
    smooth.variances[block] = shrunk(others + blocks[block]);
  }
  return smooth;
}

// Consecutive runs, pooled so that each estimate of variance rests on a few residuals.
class Blocks {
 public:
  Blocks(const Buffer<Evidence>& evidence, double count)
      : evidence_(evidence),
        count_(count),
        runs_(static_cast<int>(evidence.size())),
        size_(std::clamp(runs_ / 3, 1, varianceBlocks)) {}

  // The slope of log variance on `covariate`, by least squares (Harvey 1976), so that no one wild residual
  // can set it. It is shrunk by its own t statistic, to 0 unless it is significant.
  double logSlope(const Column& covariate, double overall) const {
    Buffer<Evidence> sums(size_, Evidence{});
    Column centres(size_, 0.0);
    for (int run = 0; run < runs_; ++run) {
      sums[blockOf(run)] += evidence_[run];
      centres[blockOf(run)] += evidence_[run][1] * covariate[run];
    }
    Regression line;
    for (int block = 0; block < size_; ++block) {
      if (sums[block][1] <= 0) continue;
      line.add(centres[block] / sums[block][1], std::log(varianceOf(sums[block]) + 1e-6 * overall),
               sums[block][1]);
    }
    const double explained = line.yy - line.unexplained();
    const double doubt = trendSignificance * line.unexplained() / (size_ - 2);
    return size_ > 4 && explained > doubt ? line.slope() * (1 - doubt / explained) : 0;
  }

  // The variance as `trend` times an average of smooths of several widths, a constant among them, each
  // weighted by its likelihood.
  Smooth about(const Column& trend) const {
    Buffer<Evidence> sums(size_, Evidence{});
    Evidence total{};
    double trendCost = 0;
    for (int run = 0; run < runs_; ++run) {
      const Evidence relative = evidence_[run] / Double2{trend[run], 1};
      sums[blockOf(run)] += relative;
      total += relative;
      if (trend[run] != 1) trendCost += relative[1] * std::log(trend[run]);
    }
    if (!(total[0] > 0)) return {Column(), infinity};

    Column average(size_, 0.0);
    double minCost = infinity;
    double shares = 0;
    for (const double width : {infinity, 0.32, 0.16, 0.08, 0.04, 0.02}) {
      if (width * count_ < 4) break;
      const Smooth smooth = smoothBlocks(sums, total / count_, width * size_);
      const double cost =
          (smooth.cost + trendCost) * count_ / total[1] + (width == infinity ? 0 : varianceChangeCost);
      const double kept = exponential(std::min(0.0, cost - minCost) / 2);
      minCost = std::min(minCost, cost);
      const double share = exponential((minCost - cost) / 2);
      shares = kept * shares + share;
      for (int block = 0; block < size_; ++block)
        average[block] = kept * average[block] + share * smooth.variances[block];
    }

    Smooth result{Column(runs_), minCost};
    for (int run = 0; run < runs_; ++run) {
      const double place = std::clamp((run + 0.5) * size_ / runs_ - 0.5, 0.0, size_ - 1.0);
      const int block = static_cast<int>(place);
      const double relative = mix(average[block], average[std::min(block + 1, size_ - 1)], place - block);
      result.variances[run] = trend[run] * relative / shares;
    }
    return result;
  }

 private:
  int blockOf(int run) const { return run * size_ / runs_; }

  const Buffer<Evidence>& evidence_;
  double count_;
  int runs_;
  int size_;
};

}  // namespace

Column smoothVariance(const Buffer<Evidence>& evidence, double count, const Column& covariate, double least) {
  Evidence total{};
  for (const Evidence& own : evidence) total += own;
  if (varianceOf(total) <= least) return Column(evidence.size(), least);

  const Blocks blocks(evidence, count);
  Column trend(evidence.size(), 1.0);
  Smooth level = blocks.about(trend);
  const double slope = blocks.logSlope(covariate, varianceOf(total));
  if (slope == 0) return std::move(level.variances);

  for (std::size_t run = 0; run < trend.size(); ++run) {
    const double logTrend = slope * (covariate[run] - covariate[trend.size() / 2]);
    trend[run] = exponential(std::clamp(logTrend, -maxLogTrend, maxLogTrend));
  }
  Smooth trending = blocks.about(trend);
  return std::move(trending.cost + varianceChangeCost < level.cost ? trending.variances : level.variances);
}

}  // namespace kernreg::adaptive
