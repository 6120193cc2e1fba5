#pragma once

#include <cmath>

#include "kernreg/options.hpp"
#include "numerics/extent.hpp"
#include "numerics/function_ref.hpp"
#include "numerics/simd.hpp"

// The canonical links of local likelihood: logit for proportions, log for counts.
namespace kernreg {

inline double link(Family family, double mean) {
  return std::log(family == Family::binomial ? mean / (1 - mean) : mean);
}

// The mean at η, and its variance, which is also dμ/dη.
struct MeanAndVariance {
  Double2 mean;
  Double2 variance;
};

inline MeanAndVariance momentsAt(Family family, Double2 eta) {
  if (family == Family::poisson) {
    const Double2 mean = exponential(laneMin(eta, splat(700)));
    return {mean, mean};
  }
  const Double2 odds = exponential(-laneAbs(eta));
  const Double2 likelier = 1 / (1 + odds);
  const Double2 rarer = odds * likelier;
  return {eta < 0 ? rarer : likelier, rarer * likelier};
}

inline double inverseLink(Family family, double eta) {
  return momentsAt(family, splat(eta)).mean[0];
}

// Fails if y, which spans `extent`, is outside the family's range. `rowOf` finds the row that holds a value.
void checkResponse(Family family, Extent extent, std::optional<FunctionRef<std::size_t(double)>> rowOf = {});

}  // namespace kernreg
