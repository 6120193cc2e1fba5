#include "estimators/adaptive/weight_law.hpp"

#include <cmath>

#include "estimators/adaptive/regression.hpp"
#include "numerics/extent.hpp"

namespace kernreg::adaptive {
namespace {

// The rows of one site that have at least some weight.
struct Witnesses {
  std::size_t site = 0;
  double count = 0;
  double sum = 0;
};

// What the rows of one grade show of their noise.
struct Showing {
  double count = 0;
  double squares = 0;
  double weight = 0;

  double variance() const { return squares / count; }
  double meanWeight() const { return weight / count; }
};

// Each row is set against others that are at least as heavy, and so no noisier: those that share its x, or
// else the line through the nearest on either side.
Showing measureGrade(const Observations& data, Extent grade) {
  Showing showing;
  Witnesses before;
  Witnesses here;
  const auto judgeRows = [&](const Witnesses& after) {
    const bool tied = here.count > 1;
    if (!tied && (before.count == 0 || after.count == 0)) return;
    const double right =
        (data.x[here.site] - data.x[before.site]) / (data.x[after.site] - data.x[before.site]);
    const double inflation =
        tied ? 1 + 1 / (here.count - 1) : 1 + square(1 - right) / before.count + square(right) / after.count;
    for (std::size_t i = data.first(here.site); i < data.first(here.site + 1); ++i) {
      if (data.weights[i] < grade.min || data.weights[i] >= grade.max) continue;
      const double expected = tied ? (here.sum - data.y[i]) / (here.count - 1)
                                   : mix(before.sum / before.count, after.sum / after.count, right);
      showing.count += 1;
      showing.squares += square(data.y[i] - expected) / inflation;
      showing.weight += data.weights[i];
    }
  };

  const std::size_t stride = data.points() / sitesForWeightLaw + 1;
  for (std::size_t site = 0; site < data.points(); site += stride) {
    Witnesses after{site};
    for (std::size_t i = data.first(site); i < data.first(site + 1); ++i) {
      if (data.weights[i] < grade.min) continue;
      after.count += 1;
      after.sum += data.y[i];
    }
    if (after.count == 0) continue;
    judgeRows(after);
    before = std::exchange(here, after);
  }
  judgeRows({});
  return showing;
}

}  // namespace

WeightLaw::WeightLaw(const Observations& data) {
  // Frequencies, and a summary's cells, say how many rows they hold.
  if (!data.counts.empty()) return;
  Extent extent;
  Double2 total{};
  for (const double weight : data.weights) {
    if (weight == 0) continue;
    extent.include(weight);
    total += Double2{weight, 1};
  }
  if (!(extent.length() > 0)) return;
  average_ = total[0] / total[1];

  const double span = std::min(extent.max / extent.min, widestWeightRatio);
  const double ratio = std::max(weightGradeRatio, root(1.01 * span, maxWeightGrades));
  std::array<Showing, maxWeightGrades> showings;
  Regression logVariance;
  double top = 1.001 * extent.max;
  for (int tried = 0; tried < maxWeightGrades && top > extent.min; ++tried, top /= ratio) {
    const Showing showing = measureGrade(data, {top / ratio, top});
    if (!(showing.squares > 0)) continue;
    logVariance.add(std::log(showing.meanWeight()), std::log(showing.variance()), showing.count);
    if (gradeCount_ == 0) maxWeight_ = std::min(top, weightGradeRatio * showing.meanWeight());
    showings[gradeCount_] = showing;
    grades_[gradeCount_++] = {top / ratio, 1};
  }
  if (gradeCount_ == 0) return;
  weights_ = data.weights;
  power_ = (weightLawPrior / 2 - logVariance.xy) / (weightLawPrior + logVariance.xx);
  power_ = std::clamp(power_, 0.0, 1.0);

  // Rows are often given next to no weight because they are wild, and then no power describes them.
  double heavier = infinity;
  for (int k = 0; k < gradeCount_; ++k) {
    const Showing& showing = showings[k];
    const double variance = showing.variance() * exponential(power_ * std::log(showing.meanWeight()));
    if (k > 0) grades_[k].excess = std::max(1.0, variance / (wildVarianceRatio * heavier));
    heavier = k > 0 ? std::max(heavier, variance / grades_[k].excess) : variance;
  }
}

WeightLaw::Row WeightLaw::rowOfWeight(double weight) const {
  int grade = 0;
  while (grade + 1 < gradeCount_ && weight < grades_[grade].minWeight) ++grade;
  weight = std::max(weight, grades_[gradeCount_ - 1].minWeight);
  const double measured = std::min(weight, maxWeight_) / std::min(average_, maxWeight_);
  return {weight / average_, exponential(power_ * std::log(measured)) / grades_[grade].excess};
}

}  // namespace kernreg::adaptive
