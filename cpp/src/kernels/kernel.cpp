#include "kernels/kernel.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numerics/error.hpp"

namespace kernreg {
namespace {

using Base = Kernel::Base;
using std::numbers::pi;

constexpr double phi0 = std::numbers::inv_sqrtpi / std::numbers::sqrt2;

constexpr std::array<Kernel, 12> table{{
    {"gaussian", Base::gaussian, 2, 1, {phi0}},
    {"epanechnikov", Base::polynomial, 2, 1, {3.0 / 4}},
    {"biweight", Base::polynomial, 2, 2, {15.0 / 16}},
    {"triweight", Base::polynomial, 2, 3, {35.0 / 32}},
    {"tricube", Base::polynomial, 3, 3, {70.0 / 81}},
    {"triangular", Base::polynomial, 1, 1, {1}},
    {"uniform", Base::polynomial, 2, 0, {1.0 / 2}},
    {"cosine", Base::cosine, 2, 1, {pi / 4}},
    {"gaussian4", Base::gaussian, 2, 1, {phi0 * 3 / 2, -phi0 / 2}, 2},
    {"gaussian6", Base::gaussian, 2, 1, {phi0 * 15 / 8, -phi0 * 10 / 8, phi0 / 8}, 3},
    {"epanechnikov4", Base::polynomial, 2, 1, {45.0 / 32, -105.0 / 32}, 2},
    {"epanechnikov6", Base::polynomial, 2, 1, {525.0 / 256, -3150.0 / 256, 3465.0 / 256}, 3},
}};

// cos(πu/2) on |u| ≤ 1, as the sine of the distance to the edge so that small weights stay accurate.
Double2 quarterCosine(Double2 u) {
  return sine((pi / 2) * (1 - laneAbs(u)));
}

template <int InnerPower, int OuterPower>
Double2 polynomialBase(Double2 u) {
  return integerPower(1 - integerPower(laneAbs(u), InnerPower), OuterPower);
}

}  // namespace

Kernel Kernel::squared() const {
  Kernel result = *this;
  result.outerPower = 2 * outerPower;
  result.factorTerms = 2 * factorTerms - 1;
  result.factor = {};
  for (int i = 0; i < factorTerms; ++i) {
    for (int j = 0; j < factorTerms; ++j) result.factor[i + j] += factor[i] * factor[j];
  }
  return result;
}

Kernel Kernel::envelope() const {
  Kernel result = *this;
  result.factorTerms = 1;
  result.rectified = true;
  return result;
}

double Kernel::operator()(double u) const {
  if (isCompact() && std::abs(u) >= edge) return 0;
  if (isGaussian() && std::isinf(u)) return 0;
  Double2 weight = splat(u);
  weigh({&weight, 1});
  return weight[0];
}

void Kernel::weigh(std::span<Double2> u, double nearestSquared) const {
  if (base == Base::function) {
    (*function)({reinterpret_cast<double*>(u.data()), 2 * u.size()});
    for (Double2& weight : u) weight = integerPower(rectified ? laneAbs(weight) : weight, outerPower);
    return;
  }

  const double constant = factor[0];
  const auto timesFactor = [&](Double2 at, Double2 value) {
    if (factorTerms == 1) return constant * value;
    Double2 sum = splat(factor[factorTerms - 1]);
    for (int k = factorTerms - 2; k >= 0; --k) sum = sum * (at * at) + factor[k];
    return sum * value;
  };

  if (isGaussian()) {
    const double rate = -0.5 * outerPower;
    for (Double2& at : u) at = timesFactor(at, exponential(rate * (at * at - nearestSquared)));
  } else if (base == Base::cosine) {
    for (Double2& at : u) at = timesFactor(at, integerPower(quarterCosine(at), outerPower));
  } else if (innerPower == 2 && outerPower == 1) {
    for (Double2& at : u) at = timesFactor(at, polynomialBase<2, 1>(at));
  } else if (innerPower == 3 && outerPower == 3) {
    for (Double2& at : u) at = timesFactor(at, polynomialBase<3, 3>(at));
  } else {
    for (Double2& at : u)
      at = timesFactor(at, integerPower(1 - integerPower(laneAbs(at), innerPower), outerPower));
  }
}

std::span<const Kernel> namedKernels() {
  return table;
}

const Kernel& kernelNamed(std::string_view name) {
  if (name == "quartic") name = "biweight";
  const auto found = std::ranges::find(table, name, &Kernel::name);
  if (found == table.end()) failOption("kernel", {"kernel \"", name, "\" is not known."});
  return *found;
}

Kernel kernelFromFunction(const KernelFunction& function) {
  return {.name = "custom", .base = Base::function, .factor = {1}, .function = &function};
}

}  // namespace kernreg
