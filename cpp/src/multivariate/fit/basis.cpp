#include "multivariate/fit/basis.hpp"

#include "numerics/error.hpp"

namespace kernreg::multivariate {

constexpr std::size_t maxTerms = 600;

Basis polynomialBasis(int columns, int degree) {
  Basis basis(1);
  for (int parent = 0; basis[parent].degree < degree && columns > 0; ++parent) {
    // Columns never decrease along a product, so that each monomial comes once.
    for (int j = basis[parent].column; j < columns; ++j)
      basis.push_back({parent, j, basis[parent].degree + 1});
    if (basis.size() > maxTerms) {
      failOption("degree",
                 {"A polynomial of degree ", degree, " in ", columns, " predictors has more than ", maxTerms,
                  " terms, the limit for a local fit."},
                 ErrorCode::tooLarge);
    }
  }
  return basis;
}

}  // namespace kernreg::multivariate
