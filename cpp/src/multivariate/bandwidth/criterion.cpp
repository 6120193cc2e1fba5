#include "multivariate/bandwidth/criterion.hpp"

#include <algorithm>
#include <cmath>

#include "multivariate/fit/aliases.hpp"

namespace kernreg::multivariate {

FitCriterion::FitCriterion(Sample sample, const Window& typical, int degree, Score score)
    : sample_(std::move(sample)),
      score_(score),
      tree_(sample_, typical),
      neighbourhood_(sample_, tree_),
      fit_(neighbourhood_, basisFor(sample_, degree)),
      squaresSlope_(sample_.columns()),
      traceSlope_(sample_.columns()) {}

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

double FitCriterion::operator()(const Window& window, std::span<double> gradient) {
  std::ranges::fill(squaresSlope_, 0);
  std::ranges::fill(traceSlope_, 0);
  double squares = 0;
  double trace = 0;
  double totalWeight = 0;

  for (std::size_t row = 0; row < tree_.size(); ++row) {
    const double weight = tree_.weights[row];
    if (weight == 0) continue;
    // Refitting without the row, since dividing by 1 − leverage cancels where the row stands alone.
    if (score_ == Score::crossValidation)
      tree_.weights[row] = sample_.frequency ? std::max(weight - 1, 0.0) : 0;
    neighbourhood_.gather(window, tree_.x.row(row));
    tree_.weights[row] = weight;
    if (!fit_.solve()) return infinity;

    const double error = fit_.equations().coefficients()[0] - tree_.y[row];
    squares += weight * square(error);
    trace += weight * fit_.equations().influence()[0];
    totalWeight += weight;
    if (!gradient.empty()) addSlopes(2 * weight * error, weight);
  }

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
