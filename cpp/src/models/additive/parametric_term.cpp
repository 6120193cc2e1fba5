#include "models/additive/parametric_term.hpp"

#include "multivariate/linear/linear_algebra.hpp"

namespace kernreg::models {

ParametricTerm::ParametricTerm(const Table& x, Values weights, std::span<const int> factors)
    : design_(x, weights, factors), rows_(design_.encode(x)) {}

void ParametricTerm::weigh(Values weights) {
  weights_ = weights;
  system_ = NormalSystem(design_.crossProducts(rows_, weights));
}

Column ParametricTerm::fitTo(Values values) const {
  Column weighted(values);
  for (std::size_t row = 0; row < weighted.size(); ++row) weighted[row] *= weights_[row];
  return system_.solve(design_.sums(rows_, weighted));
}

void ParametricTerm::addTo(std::span<double> rows, double factor, Values coefficients) const {
  addMultiple(rows, factor, design_.evaluate(rows_, coefficients));
}

}  // namespace kernreg::models
