#include "multivariate/bandwidth/criterion.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/data/groups.hpp"
#include "multivariate/fit/aliases.hpp"

namespace kernreg::multivariate {

FitCriterion::FitCriterion(Sample sample, const Window& typical, int degree, Score score)
    : sample_(std::move(sample)),
      score_(score),
      tree_(sample_, typical),
      neighbourhood_(sample_, tree_),
      fit_(neighbourhood_, basisFor(sample_, degree)),
      order_(rowRange(0, tree_.size())),
      squaresSlope_(sample_.columns()),
      traceSlope_(sample_.columns()) {
  std::uint32_t* next = order_.data();
  forEachGroup(take(sample_.data.clusters, RowIndices(tree_.sources).first(tree_.size())),
               [&](RowIndices rows) {
                 groups_.emplace_back(next, rows.size());
                 next = std::ranges::copy(rows, next).out;
               });
  for (; next < order_.end(); ++next) groups_.emplace_back(next, 1);
}

// With g = M⁻¹e₀, a change dW in one neighbour's weight moves the estimate by dW gᵀb times that neighbour's
// residual from the local polynomial, and the row's leverage by −dW (gᵀb)² times its own weight.
// By the log of the inverse bandwidth, dW is −W u·decay(u) in a continuous column and −W·mismatch/2 in one of
// levels.
void FitCriterion::addSlopes(double errorSlope, double ownWeight) {
  const NormalEquations& equations = fit_.equations();
  const bool needsTrace = score_ == Score::aicc;
  fit_.forEachBlock([&](const Block& block) {
    BlockColumn onEstimate;
    BlockColumn onLeverage;
    block.evaluate(equations.coefficients(), onEstimate);
    block.evaluate(equations.influence(), onLeverage);
    for (std::size_t i = 0, size = block.size; i < size; i += 2) {
      const Double2 influence = load2(&onLeverage[i]);
      const Double2 smootherWeight = load2(block.weights + i) * influence;
      store2(&onEstimate[i], smootherWeight * (load2(block.y + i) - load2(&onEstimate[i])));
      store2(&onLeverage[i], smootherWeight * influence);
    }

    BlockColumn room;
    for (int j = 0; j < sample_.columns(); ++j) {
      const bool isLevel = j >= sample_.continuous;
      const double* offsets = neighbourhood_.offsets(j) + block.first;
      const double* decay =
          isLevel ? block.terms[0] : neighbourhood_.decay(j, block.first, {room.data(), block.size});
      const auto fall = [&](const BlockColumn& effect) {
        return sumProducts(effect.data(), offsets, decay, block.size) * (isLevel ? 0.5 : 1);
      };
      squaresSlope_[j] -= errorSlope * fall(onEstimate);
      if (needsTrace) traceSlope_[j] += ownWeight * fall(onLeverage);
    }
  });
}

bool FitCriterion::addGroup(const Window& window, RowIndices rows, bool withSlopes, Sums& sums) {
  const bool leavesOneCopy = sample_.frequency && sample_.data.clusters.empty();
  ownWeights_.clear();
  for (const std::uint32_t row : rows) {
    ownWeights_.push_back(tree_.weights[row]);
    // Refitting without the rows, since dividing by 1 − leverage cancels where a row stands alone.
    if (score_ == Score::crossValidation)
      tree_.weights[row] = leavesOneCopy ? std::max(tree_.weights[row] - 1, 0.0) : 0;
  }
  bool hasFit = true;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double weight = ownWeights_[i];
    if (weight == 0) continue;
    neighbourhood_.gather(window, tree_.x.row(rows[i]));
    hasFit = fit_.solve();
    if (!hasFit) break;

    const double error = fit_.equations().coefficients()[0] - tree_.y[rows[i]];
    sums.squares += weight * square(error);
    sums.trace += weight * fit_.equations().influence()[0];
    sums.weight += weight;
    if (withSlopes) addSlopes(2 * weight * error, weight);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) tree_.weights[rows[i]] = ownWeights_[i];
  return hasFit;
}

double FitCriterion::operator()(const Window& window, std::span<double> gradient) {
  std::ranges::fill(squaresSlope_, 0);
  std::ranges::fill(traceSlope_, 0);
  Sums sums;
  for (const RowIndices rows : groups_) {
    if (!addGroup(window, rows, !gradient.empty(), sums)) return infinity;
  }
  const auto [squares, trace, totalWeight] = sums;

  double penalty = 1;
  double penaltyRate = 0;
  if (score_ == Score::aicc) {
    const double n = sample_.count();
    const double residualDf = n - trace - 2;
    if (!(residualDf > 0)) return infinity;
    penalty = std::exp((n + trace) / residualDf);
    penaltyRate = (2 * n - 2) / square(residualDf);
  }
  for (std::size_t j = 0; j < gradient.size(); ++j) {
    gradient[j] = penalty * (squaresSlope_[j] + squares * penaltyRate * traceSlope_[j]) / totalWeight;
  }
  return penalty * squares / totalWeight;
}

}  // namespace kernreg::multivariate
