// A kernel's Taylor coefficients on a cell, where u = a + st.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "kernels/kernel.hpp"

namespace kernreg {
namespace {

constexpr int maxTerms = 40;

// Multiplies the first `terms` of a series by a polynomial, in place, and returns its new length.
int multiply(std::span<double> series, int terms, std::span<const double> polynomial) {
  const int degree = static_cast<int>(polynomial.size()) - 1;
  const int length = std::min(terms + degree, static_cast<int>(series.size()));
  for (int k = length - 1; k >= 0; --k) {
    double sum = 0;
    for (int j = std::max(0, k - terms + 1); j <= std::min(k, degree); ++j)
      sum += polynomial[j] * series[k - j];
    series[k] = sum;
  }
  return length;
}

// exp(−rate·u²/2) has the derivative −rate·u times itself, which gives the Hermite recurrence.
int expandGaussian(double rate, double a, double s, double value, std::span<double> series) {
  const double linear = -rate * a * s;
  const double quadratic = -rate * s * s;
  double before = 0;
  for (std::size_t k = 0; k < series.size(); ++k) {
    series[k] = value;
    const double next = (linear * reciprocals[k + 1]) * value + (quadratic * reciprocals[k + 1]) * before;
    before = value;
    value = next;
  }
  return static_cast<int>(series.size());
}

// The base is expanded first and raised after, so that its small value near the edge stays a factor.
int expandCompact(const Kernel& kernel, double a, double s, std::span<double> series) {
  if (a < 0) {
    a = -a;
    s = -s;
  }
  std::array<double, maxTerms> base;
  std::size_t baseTerms = kernel.innerPower + 1;
  if (kernel.base == Kernel::Base::cosine) {
    const double angle = std::numbers::pi / 2 * (1 - a);
    const double step = -std::numbers::pi / 2 * s;
    baseTerms = series.size();
    base[0] = sine(angle);
    base[1] = step * sine(std::numbers::pi / 2 - angle);
    for (std::size_t k = 2; k < baseTerms; ++k) {
      base[k] = -base[k - 2] * (step * step * reciprocals[k] * reciprocals[k - 1]);
    }
  } else if (kernel.innerPower == 1) {
    std::ranges::copy(std::array{1 - a, -s}, base.begin());
  } else if (kernel.innerPower == 2) {
    std::ranges::copy(std::array{1 - a * a, -2 * a * s, -s * s}, base.begin());
  } else {
    std::ranges::copy(std::array{1 - a * a * a, -3 * a * a * s, -3 * a * s * s, -s * s * s}, base.begin());
  }

  int terms = 1;
  for (int power = 0; power < kernel.outerPower; ++power)
    terms = multiply(series, terms, {base.data(), baseTerms});
  return terms;
}

int multiplyByFactor(const Kernel& kernel, double a, double s, std::span<double> series, int terms) {
  const std::array uSquared{a * a, 2 * a * s, s * s};
  std::array<double, 9> factor{kernel.factor[kernel.factorTerms - 1]};
  int factorTerms = 1;
  for (int k = kernel.factorTerms - 2; k >= 0; --k) {
    factorTerms = multiply(factor, factorTerms, uSquared);
    factor[0] += kernel.factor[k];
  }
  return multiply(series, terms, std::span(factor).first(factorTerms));
}

}  // namespace

int Kernel::termsOnCell(double s) const {
  if (base == Base::polynomial) return innerPower * outerPower + 2 * factorTerms - 1;
  const double step = outerPower * std::numbers::pi / 2 * s;
  int terms = 0;
  for (double next = 1; next > 1e-16; next *= step / terms) ++terms;
  return terms;
}

int Kernel::expand(double a, double s, std::span<double> coefficients, double nearestSquared) const {
  const bool constantFactor = factorTerms == 1;
  coefficients[0] = constantFactor ? factor[0] : 1;
  int terms = 0;
  if (isGaussian()) {
    const double value = coefficients[0] * exponential(-0.5 * outerPower * (a * a - nearestSquared));
    terms = expandGaussian(outerPower, a, s, value, coefficients);
  } else {
    terms = expandCompact(*this, a, s, coefficients);
  }
  return constantFactor ? terms : multiplyByFactor(*this, a, s, coefficients, terms);
}

}  // namespace kernreg
