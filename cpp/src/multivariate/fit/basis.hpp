#pragma once

#include <vector>

namespace kernreg::multivariate {

// A monomial in the continuous columns: an earlier term times one column.
struct Term {
  int parent = 0;
  int column = 0;
  int degree = 0;
  // Whether it follows from earlier terms throughout the data, as a collinear column does.
  bool aliased = false;
};

// The monomials in order of degree: the constant, then term 1 + j for column j, and so on.
using Basis = std::vector<Term>;

// Fails if there would be too many terms to solve for at every location.
Basis polynomialBasis(int columns, int degree);

}  // namespace kernreg::multivariate
