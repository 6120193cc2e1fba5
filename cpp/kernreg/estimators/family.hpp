#pragma once

#include <cmath>

#include "kernreg/support/extent.hpp"
#include "kernreg/support/simd.hpp"

// The canonical links of local likelihood: logit for proportions, log for counts.
namespace kernreg {

enum class Family { gaussian, binomial, poisson };

inline double link(Family family, double mean) {
  return std::log(family == Family::binomial ? mean / (1 - mean) : mean);
}

// The mean at η, and its variance, which is also dμ/dη.
struct MeanAndVariance {
  Pair mean;
  Pair variance;
};

inline MeanAndVariance momentsAt(Family family, Pair eta) {
  if (family == Family::poisson) {
    const Pair mean = exponential(lesser(eta, both(700)));
    return {mean, mean};
  }
  const Pair odds = exponential(-magnitude(eta));
  const Pair likelier = 1 / (1 + odds);
  const Pair rarer = odds * likelier;
  return {eta < 0 ? rarer : likelier, rarer * likelier};
}

inline double inverseLink(Family family, double eta) {
  return momentsAt(family, both(eta)).mean[0];
}

// Fails if y, which spans `extent`, is outside the family's range.
void checkResponse(Family family, Extent extent);

}  // namespace kernreg
