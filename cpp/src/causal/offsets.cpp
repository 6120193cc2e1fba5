#include "causal/offsets.hpp"

#include <algorithm>

#include "numerics/simd.hpp"

namespace kernreg {

void Offsets::addTerm(double priorVariance) {
  const std::size_t before = terms_.size();
  std::vector<double> wider(square(before + 1));
  for (std::size_t row = 0; row < before; ++row)
    std::copy_n(&covariances_[row * before], before, &wider[row * (before + 1)]);
  wider.back() = priorVariance;
  covariances_ = std::move(wider);
  terms_.emplace_back();
}

double Offsets::valueOf(Values combination) const {
  double sum = 0;
  for (std::size_t j = 0; j < terms_.size(); ++j) sum += combination[j] * terms_[j].coefficient;
  return sum;
}

double Offsets::varianceOf(Values combination) {
  const std::size_t size = terms_.size();
  double variance = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const double* row = &covariances_[i * size];
    Double2 sums{size % 2 == 1 ? row[size - 1] * combination[size - 1] : 0, 0};
    for (std::size_t j = 0; j + 1 < size; j += 2) sums += load2(row + j) * load2(&combination[j]);
    terms_[i].covariance = laneSum(sums);
    variance += combination[i] * terms_[i].covariance;
  }
  return std::max(variance, 0.0);
}

Offsets::Shift Offsets::observe(double error, double variance) {
  const std::size_t size = terms_.size();
  const double precision = 1 / variance;
  Shift shift;
  for (std::size_t i = 0; i < size; ++i) {
    Term& term = terms_[i];
    const double change = term.covariance * precision * error;
    term.coefficient += change;
    shift.level -= term.inLevel * change;
    shift.slope -= term.inSlope * change;
    double* row = &covariances_[i * size];
    // In this order the product is symmetric to the bit.
    for (std::size_t j = 0; j < size; ++j) row[j] -= (term.covariance * terms_[j].covariance) * precision;
  }
  return shift;
}

}  // namespace kernreg
