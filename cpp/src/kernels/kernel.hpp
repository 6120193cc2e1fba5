#pragma once

#include <array>
#include <span>
#include <string_view>

#include "kernreg/options.hpp"
#include "numerics/function_ref.hpp"
#include "numerics/numbers.hpp"
#include "numerics/simd.hpp"

namespace kernreg {

// The one description of a kernel, K(u) = factor(u²) × base(u)^outerPower. Values, Taylor
// coefficients, moments and squares all follow from it.
struct Kernel {
  enum class Base {
    gaussian,    // exp(−u²/2)
    polynomial,  // 1 − |u|^innerPower on |u| < 1
    cosine,      // cos(πu/2) on |u| < 1
    function,    // the caller's own, which can only be summed directly
  };

  std::string_view name;
  Base base = Base::polynomial;
  int innerPower = 2;
  int outerPower = 1;
  // A polynomial in u², lowest power first. It holds the normalising constant.
  std::array<double, 5> factor{};
  int factorTerms = 1;
  // A compact kernel is cut off at this |u|. R's lowess stops just short of 1.
  double edge = 1;
  const KernelFunction* function = nullptr;
  // Whether the function's values lose their sign.
  bool rectified = false;

  bool isGaussian() const { return base == Base::gaussian; }
  bool isCompact() const { return base == Base::polynomial || base == Base::cosine; }
  bool isUniform() const { return base == Base::polynomial && outerPower == 0; }
  // Whether its left and right halves are different polynomials.
  bool hasCorner() const { return base == Base::polynomial && innerPower % 2 == 1; }
  bool canBeNegative() const { return factorTerms > 1 || base == Base::function; }
  // The first moment that is not zero: 2, 4 or 6.
  int order() const { return 2 * factorTerms; }
  // How many Taylor terms give a compact kernel to rounding error, on a cell of half-width s ≤ 1.
  int termsOnCell(double s) const;

  // K², for variances.
  Kernel squared() const;
  // A kernel that is never negative and has the size of |K|.
  Kernel envelope() const;

  double operator()(double u) const;

  // Replaces each u by K(u). The caller has left out any u outside a compact window. A Gaussian's
  // weights are divided by that of u² = `nearestSquared`, so that they cannot all underflow.
  void weigh(std::span<Double2> u, double nearestSquared = 0) const;

  // The first coefficients of K(a + st) in powers of t, for a cell that lies within one smooth piece.
  // Returns how many it wrote: fewer than there is room for if the rest are zero.
  int expand(double a, double s, std::span<double> coefficients, double nearestSquared = 0) const;
};

// Every kernel that has a name.
std::span<const Kernel> namedKernels();

// Fails on an unknown name.
const Kernel& kernelNamed(std::string_view name);

// `function` must outlive the kernel.
Kernel kernelFromFunction(const KernelFunction& function);

}  // namespace kernreg
