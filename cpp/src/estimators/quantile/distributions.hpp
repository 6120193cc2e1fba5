#pragma once

#include <vector>

#include "estimators/quantile/pilot.hpp"

namespace kernreg::quantile_regression {

// The distribution of the latent y in each bin. It is all that the fits see of the rows.
class Distributions {
 public:
  // `trend` is the pilot's curve at the bins.
  Distributions(const Pilot& pilot, const adaptive::Bins& bins, Values trend);

  // In rows of average weight.
  double weight(int bin) const { return bins_[bin].weight; }
  // Σ weight² over the bin's observations.
  double squaredWeight(int bin) const { return bins_[bin].squaredWeight; }
  // What spreading the atoms adds to the variance of a row.
  double cellVariance(int bin) const { return bins_[bin].cellVariance; }

  double median(int bin) const { return bins_[bin].median; }

  // The weight below a value, and the integral of that from the bin's median.
  struct Sums {
    double below;
    double integral;
  };
  Sums at(int bin, double value) const;

  // Σ w ρ(y − value) for the check function ρ of a level, less a constant.
  double checkLoss(int bin, double value, double level) const;

 private:
  // Weight that is spread evenly from `start` to `end`, or lies at one value if they are equal.
  struct Segment {
    double start;
    double end;
    double weight;
    double before;
    // Of the distribution function, from the bin's median to `start`. A wild value cannot swamp it there.
    double integral;
  };

  struct Bin {
    std::size_t first;
    std::size_t end;
    double weight;
    double squaredWeight;
    double cellVariance;
    double median;
  };

  // At a value between the starts of a segment and the next. Each works outwards from the median.
  static Sums sumsFrom(const Segment& segment, double value);
  static Sums sumsBack(const Segment& segment, const Segment& next, double value);
  void addBin(const Pilot& pilot, std::span<const std::uint32_t> rows, Values values, bool keepsAtoms,
              double unitWeight);
  void integrate(Bin& bin);

  std::vector<Segment> segments_;
  std::vector<Bin> bins_;
};

}  // namespace kernreg::quantile_regression
