#include "bandwidth/asymptotics.hpp"

#include <cmath>

#include "kernels/constants.hpp"
#include "numerics/error.hpp"

namespace kernreg {
namespace {

// A moment this small is zero but for the error of integration.
constexpr double vanishing = 1e-8;

}  // namespace

EquivalentKernel::EquivalentKernel(const Kernel& kernel, int degree, int derivative, bool oneSided)
    : kernel_(kernel), derivative_(derivative), oneSided_(oneSided), order_(derivative + 1) {
  LocalSums sums({}, {0, 1}, 2 * degree + 1);
  for (int j = 0; j < sums.powers; ++j) sums.sums[j] = Mass(momentOf(kernel, j), 0);
  Coefficients minPivot;
  minPivot.fill(vanishing);
  const LocalFit fit(sums, degree, minPivot);
  if (fit.degree < derivative) {
    failOption("kernel", {"kernel \"", kernel.name,
                          "\" has no second moment, so there is no formula for a derivative."});
  }
  degree_ = fit.degree;
  g_ = fit.equivalentKernel(derivative);
  while (std::abs(moment(order_)) < vanishing) ++order_;
}

double EquivalentKernel::momentOf(const Kernel& kernel, int j) const {
  return oneSided_ ? halfMoment(kernel, j) : kernreg::moment(kernel, j);
}

double EquivalentKernel::moment(int j) const {
  double sum = 0;
  for (int k = 0; k <= degree_; ++k) sum += g_[k] * momentOf(kernel_, j + k);
  return sum;
}

double EquivalentKernel::roughness() const {
  double sum = 0;
  for (int j = 0; j <= degree_; ++j) {
    for (int k = 0; k <= degree_; ++k) sum += g_[j] * g_[k] * momentOf(kernel_.squared(), j + k);
  }
  return sum;
}

double EquivalentKernel::optimalBandwidth(double noise, double theta) const {
  const double squaredBias = square(moment(order_) / factorial(order_)) * theta;
  const double power =
      (2 * derivative_ + 1) * roughness() * noise / (2 * (order_ - derivative_) * squaredBias);
  return root(power, 2 * order_ + 1);
}

Asymptotics leadingTerms(const LocalSmoother& smoother, std::optional<double> bandwidth,
                         std::optional<double> spacingVariance, const AsymptoticSetting& setting) {
  const Kernel& kernel = smoother.kernel;
  const int degree = smoother.degree;
  const int derivative = smoother.derivative;
  const EquivalentKernel equivalent(kernel, degree, derivative);
  const int order = equivalent.order();
  if (static_cast<int>(setting.derivatives.size()) < order) {
    failOption("derivatives", {"derivatives must hold the curve's first ", order, ", but holds ",
                               setting.derivatives.size(), "."});
  }

  // A fit that stops short of the term before its bias also feels the slope of the design.
  double effective = setting.derivatives[order - 1];
  if (degree < order - 1 && setting.densitySlope != 0 && !spacingVariance) {
    if (kernel.order() > 2) {
      failOption("densitySlope", {"densitySlope needs a second-order kernel, not \"", kernel.name, "\"."});
    }
    const double absorbed =
        derivative > 0 ? derivative * EquivalentKernel(kernel, degree, derivative - 1).moment(order - 1) : 0;
    effective += (1 - absorbed / equivalent.moment(order)) * order * setting.derivatives[order - 2] *
                 setting.densitySlope / setting.density;
  }

  const double unevenness = setting.randomDesign ? spacingVariance.value_or(1) : 1;
  const double noise = unevenness * setting.variance / (setting.rows * setting.density);
  const double optimal = equivalent.optimalBandwidth(noise, square(effective));
  const double h = bandwidth.value_or(optimal);
  const double biasPerPower = equivalent.moment(order) * effective / factorial(order);
  const double bias = biasPerPower == 0 ? 0 : biasPerPower * integerPower(h, order - derivative);
  const double variance = equivalent.roughness() * noise / integerPower(h, 2 * derivative + 1);
  return {bias, variance, square(bias) + variance, optimal};
}

}  // namespace kernreg
