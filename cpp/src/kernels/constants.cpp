#include "kernels/constants.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace kernreg {

double integrate(FunctionRef<double(double)> f, double from, double to, int panels) {
  // The positive nodes of the 8-point Gauss–Legendre rule.
  constexpr std::array nodes{0.18343464249564980, 0.52553240991632899, 0.79666647741362674,
                             0.96028985649753623};
  constexpr std::array weights{0.36268378337836198, 0.31370664587788729, 0.22238103445337447,
                               0.10122853629037626};

  const double halfWidth = (to - from) / (2 * panels);
  double sum = 0;
  for (int panel = 0; panel < panels; ++panel) {
    const double centre = from + (2 * panel + 1) * halfWidth;
    for (std::size_t k = 0; k < nodes.size(); ++k) {
      sum += weights[k] * (f(centre - halfWidth * nodes[k]) + f(centre + halfWidth * nodes[k]));
    }
  }
  return sum * halfWidth;
}

double integrationLimit(const Kernel& kernel) {
  return kernel.isCompact() ? 1 : 10.5 / std::sqrt(kernel.outerPower);
}

double halfMoment(const Kernel& kernel, int j) {
  return integrate([&](double u) { return integerPower(u, j) * kernel(u); }, 0, integrationLimit(kernel));
}

double moment(const Kernel& kernel, int j) {
  return j % 2 == 1 ? 0 : 2 * halfMoment(kernel, j);
}

double roughness(const Kernel& kernel) {
  return moment(kernel.squared(), 0);
}

double kernelSpread(const Kernel& kernel) {
  const Kernel envelope = kernel.envelope();
  const double spread = std::sqrt(halfMoment(envelope, 2) / halfMoment(envelope, 0));
  // A caller's function may be 0 wherever it was tried.
  return spread > 0 ? spread : 1;
}

double canonicalBandwidth(const Kernel& kernel) {
  return exponential(std::log(roughness(kernel) / square(moment(kernel, 2))) / 5);
}

TailMass::TailMass(const Kernel& kernel) : kernel_(kernel) {
  if (!kernel.isCompact()) return;
  terms_ = kernel.expand(1, -1, std::span(polynomial_).first(kernel.termsOnCell(1)));
  for (int k = 0; k < terms_; ++k) polynomial_[k] /= k + 1;
}

double TailMass::operator()(double u) const {
  if (u < 0) return 1 - (*this)(-u);
  double tail = 0;
  if (kernel_.isCompact()) {
    const double distance = std::max(0.0, 1 - u);
    for (int k = terms_ - 1; k >= 0; --k) tail = (tail + polynomial_[k]) * distance;
    return tail;
  }
  if (u > 40) return 0;
  // By parts, ∫ᵤ^∞ t²ᵏ e^(−t²/2) = u²ᵏ⁻¹ e^(−u²/2) + (2k − 1) × the one before.
  double integral = std::erfc(u / std::numbers::sqrt2) / (std::numbers::sqrt2 * std::numbers::inv_sqrtpi);
  for (int k = 0; k < kernel_.factorTerms; ++k) {
    if (k > 0) integral = integerPower(u, 2 * k - 1) * exponential(-u * u / 2) + (2 * k - 1) * integral;
    tail += kernel_.factor[k] * integral;
  }
  return tail;
}

double efficiency(const Kernel& kernel) {
  const int order = kernel.order();
  const auto cost = [order](const Kernel& k) {
    return roughness(k) * exponential(std::log(std::abs(moment(k, order))) / order);
  };
  constexpr std::array best{"epanechnikov", "epanechnikov4", "epanechnikov6"};
  return cost(kernelNamed(best[order / 2 - 1])) / cost(kernel);
}

}  // namespace kernreg
