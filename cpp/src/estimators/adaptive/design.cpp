#include "estimators/adaptive/design.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/regression.hpp"
#include "estimators/adaptive/variance.hpp"

namespace kernreg::adaptive {
namespace {

// How far each run is from the line through its neighbours, squared and scaled to estimate the noise
// variance (Gasser, Sroka and Jennen-Steinmetz 1986).
Buffer<Evidence> pseudoResiduals(const Runs& runs) {
  Buffer<Evidence> evidence(runs.size(), Evidence{});
  for (int run = 1; run + 1 < runs.size(); ++run) {
    const double right = (runs.x[run] - runs.x[run - 1]) / (runs.x[run + 1] - runs.x[run - 1]);
    const double left = 1 - right;
    const double miss = runs.y[run] - left * runs.y[run - 1] - right * runs.y[run + 1];
    const double expected = 1 / runs.precision[run] + square(left) / runs.precision[run - 1] +
                            square(right) / runs.precision[run + 1];
    evidence[run] = Evidence{square(miss) / expected, 1};
  }
  return evidence;
}

}  // namespace

Design::Design(Runs merged) : runs(std::move(merged)) {
  axes[0] = linearAxis(runs);
  if (auto logarithmic = logarithmicAxis(runs)) axes[axisCount++] = std::move(*logarithmic);

  covariate = axes[axisCount - 1].position.copy();
  Regression line;
  for (int run = 0; run < runs.size(); ++run) {
    if (axisCount == 1) covariate[run] = runs.rank(run);
    line.add(runs.x[run], runs.y[run], runs.precision[run] / runs.rows());
  }
  varianceOfY = line.yy;
  minVariance = minVarianceShare * varianceOfY + 1e-300;
  // Neighbouring pseudo-residuals overlap, which halves what they tell.
  roughVariance = smoothVariance(pseudoResiduals(runs), runs.size() / 2.0, covariate, minVariance);

  Double2 means{};
  for (const double variance : roughVariance) means += Double2{variance, std::log(variance)} / runs.size();
  fitWeight = Column(runs.size());
  for (int run = 0; run < runs.size(); ++run) {
    fitWeight[run] =
        runs.weight[run] * exponential(precisionPower * (means[1] - std::log(roughVariance[run])));
  }

  // A ridge is the noise variance over a coefficient's prior variance, so it fades as their ratio does.
  // It fades faster still, since the pseudo-residuals of clean data are mostly curvature.
  if (line.unexplained() > 1e-12 * line.yy) {
    stiffness = std::clamp(square(means[0] / (stiffRatio * line.unexplained())), minStiffness, 1.0);
  }
}

}  // namespace kernreg::adaptive
