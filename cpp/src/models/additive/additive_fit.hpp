#pragma once

#include <optional>

#include "models/additive/backfitting.hpp"
#include "multivariate/fallback/support.hpp"

namespace kernreg::models {

// The columns of an additive fit: the smooth ones first, and then the linear ones and the categories.
struct AdditiveShape {
  int smoothColumns = 0;
  std::vector<int> factors = {};
  std::vector<int> times = {};  // smooth columns that came as dates
  Family family = Family::gaussian;
  // Multiplies each smooth column's bandwidths. Empty if all are 1.
  std::vector<double> adjust = {};
  // Backfitting cycles allowed after each choice of bandwidths.
  int maxCycles = 100;
};

// The curves and coefficients of an additive model, on the scale of its link.
class AdditiveFit {
 public:
  // The weights are positive with mean 1. `line` is the linear fit to the same rows, and must outlive this.
  AdditiveFit(const Dataset& data, const AdditiveShape& shape, const LinearFit& line);

  // From now on, keeps these shares of the curves' departures from their lines, and less beyond the rows.
  void fallBack(const Table& x, std::vector<double> shares);

  // None for a constant column.
  const AdditiveTerm* curveOf(int column) const { return curves_[column]; }
  // A smooth column's term, with mean 0 over the rows.
  double termAt(int column, double x) const;
  double df(int column) const;
  // Those of the line's design, with 0 for the smooth columns.
  Column coefficients() const;
  Column linearPredictor(const Table& locations) const;
  // What each curve adds to the line's linear predictor, with what the coefficients give up for it.
  Table departures(const Table& locations) const;

  // Of the fit to the rows, before any fall-back.
  struct Outcome {
    Column linearPredictor;
    double residualDf = 0;
    bool converged = true;
    int cycles = 0;
  };

  Outcome outcome;

 private:
  void fitMeans(Backfitting& backfitting, const Dataset& data, int maxCycles);
  void fitLikelihood(Backfitting& backfitting, ParametricTerm& parametric, const Dataset& data,
                     const AdditiveShape& shape);
  void settleCurves(const ParametricTerm& parametric, const Dataset& data);

  const LinearFit& line_;
  Column workingWeights_;
  Column workingY_;
  std::deque<AdditiveTerm> terms_;
  std::vector<AdditiveTerm*> curves_;
  Column coefficients_;
  Table shifts_;  // for each curve, how the coefficients would move if it were its line
  std::vector<double> shares_;
  std::vector<std::optional<ColumnSupport>> supports_;
};

}  // namespace kernreg::models
