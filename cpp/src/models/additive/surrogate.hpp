#pragma once

#include "models/additive/additive_fit.hpp"
#include "models/shared/effects.hpp"

namespace kernreg::models {

// Where columns move together, the data cannot say which term a movement belongs to, so each is less certain
// than its own smoother suggests. The covariance of all the terms has a closed form in a surrogate model,
// where each curve is a line and about as many cosines of x's rank as it has degrees of freedom.
class Surrogate {
 public:
  // The rows are those of the fit, in random order. `dispersion` is the variance of a row of weight 1.
  Surrogate(const Dataset& data, const AdditiveShape& shape, const AdditiveFit& fit, double dispersion);

  // The first terms are those of the linear fit.
  const Covariances& covariances() const { return covariances_; }
  double interceptVariance() const { return interceptVariance_; }

  struct TermVariance {
    double alone;   // if the other columns did not move with this one
    double excess;  // what they add
  };

  TermVariance termVariance(int column, double x) const;
  // The factor by which the other columns multiply the variance of a curve, over the rows.
  double inflation(int column) const { return bases_[column].inflation; }
  // Of the sum of all the terms.
  Column variances(const Table& locations) const;

 private:
  struct Basis {
    Column knots;  // values of x at even ranks
    int cosines = 0;
    int firstColumn = 0;     // of its cosines, in the expanded table
    std::vector<int> terms;  // its line's, and then theirs
    Table alone;             // their covariance
    double inflation = 1;

    void cosinesAt(double x, std::span<double> values) const;
  };

  static std::vector<Basis> chooseBases(const Dataset& data, const AdditiveShape& shape,
                                        const AdditiveFit& fit);
  Table expand(const Table& x) const;
  void separateTerms(const Table& products, const Table& inverse, double dispersion);

  std::vector<Basis> bases_;
  std::unique_ptr<LinearDesign> design_;
  Covariances covariances_;
  double interceptVariance_ = 0;
};

}  // namespace kernreg::models
