#pragma once

#include <array>

#include "bandwidth/points.hpp"

namespace kernreg {

// What least-squares polynomials leave and show, summed over rows.
struct PolynomialSums {
  double squares = 0;
  double terms = 0;
  // Σ w m⁽ᵃ⁾ m⁽ᵇ⁾, for two chosen derivatives.
  double products = 0;
};

// Fits one polynomial through the points, and adds what it leaves and shows to `sums`. The degree is at
// most 8.
void addPolynomial(PolynomialSums& sums, Points points, int degree, std::array<int, 2> derivatives);

}  // namespace kernreg
