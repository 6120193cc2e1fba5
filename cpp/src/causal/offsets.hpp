#pragma once

#include <vector>

#include "causal/archive.hpp"
#include "numerics/buffer.hpp"

namespace kernreg {

// Recursive least squares for what moves y off the trend: the seasons' terms, and the labels' effects. The
// trend's filter passes a part of each term into its level and slope. That part is tracked, so the two are
// estimated as if by one filter (Friedland 1969). Variances are multiples of the noise.
class Offsets {
 public:
  struct Term {
    double coefficient = 0;
    // What the trend's level and slope have taken up of a coefficient of 1.
    double inLevel = 0;
    double inSlope = 0;
    // The coefficient's covariance with the latest combination that `varianceOf` was given.
    double covariance = 0;
  };

  // What a change in the coefficients takes back from the trend.
  struct Shift {
    double level = 0;
    double slope = 0;
  };

  std::span<Term> terms() { return terms_; }
  std::span<const Term> terms() const { return terms_; }

  void addTerm(double priorVariance);
  void addDrift(std::size_t term, double variance) { covariances_[term * (terms_.size() + 1)] += variance; }

  // Of a linear combination of the coefficients.
  double valueOf(Values combination) const;
  double varianceOf(Values combination);
  // Learns from an observation of that last combination: its error, and the error's whole variance.
  Shift observe(double error, double variance);

  void transfer(Archive& archive) { archive(terms_, covariances_); }

 private:
  std::vector<Term> terms_;
  // By row.
  std::vector<double> covariances_;
};

}  // namespace kernreg
