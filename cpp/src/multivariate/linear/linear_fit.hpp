#pragma once

#include "kernreg/options.hpp"
#include "multivariate/data/dataset.hpp"
#include "multivariate/linear/linear_design.hpp"
#include "multivariate/linear/normal_system.hpp"

namespace kernreg {

// The mean at η and its variance function, for any family.
struct MeanAt {
  MeanAt(Family family, double eta);

  double mean;
  double variance;
};

// Least squares, or with a family the generalised linear model of its canonical link.
class LinearFit {
 public:
  explicit LinearFit(const Dataset& data, std::span<const int> factors = {},
                     Family family = Family::gaussian);

  const LinearDesign& design() const { return design_; }
  // That of least squares, whatever the family.
  const NormalSystem& system() const { return system_; }
  const Column& coefficients() const { return coefficients_; }

  Column linearPredictor(const Table& locations) const;
  // On the scale of y.
  Column predict(const Table& locations) const;
  // What one column of numbers adds to the linear predictor, beyond its mean.
  double effectOf(int column, double x) const;

 private:
  LinearDesign design_;
  NormalSystem system_{Table()};
  Family family_;
  Column coefficients_;
};

// Whether so many rows can bear a linear fit of so many terms, at a moderate cost.
bool canFitLine(double rows, double terms);

}  // namespace kernreg
