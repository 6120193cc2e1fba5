#pragma once

#include "estimators/adaptive/band.hpp"
#include "models/additive/surrogate.hpp"
#include "models/shared/preparation.hpp"
#include "smoother/layout.hpp"

namespace kernreg::models {

struct AdditiveOptions {
  // Multiplies each column's bandwidths; 1 where not given.
  std::vector<std::optional<double>> adjust = {};
  // Of each term's pointwise band.
  double level = 0.95;
  std::size_t points = 401;
  // Backfitting cycles allowed after each choice of bandwidths.
  int maxCycles = 100;
  // The columns that must have coefficients, and those that hold codes of levels. The rest have curves.
  std::vector<int> linear = {};
  std::vector<int> factors = {};
  Family family = Family::gaussian;
  // Whether to draw the fit towards the linear one.
  bool fallback = false;
  // The columns that came as dates, along which noise may be serially correlated.
  std::vector<int> times = {};
};

// link(E y) = intercept + Σⱼ fⱼ(xⱼ), by backfitting. Each fⱼ has mean 0 over the rows, and is the adaptive
// curve, a line, or an effect for each level.
class Additive : public FittedModel {
 public:
  Additive(Dataset data, const AdditiveOptions& options);

  struct Summary {
    double intercept = 0;
    std::vector<Curve> terms;  // on a grid over each column, or empty for a factor
    std::vector<double> dfs;
    Effects effects;
    double sigma = 0;  // with a family, the root of the dispersion
    bool converged = true;
    int cycles = 0;
    std::size_t outliers = 0;  // the rows left out as far from the rest
  };

  const Summary& summary() const { return summary_; }
  double linearShare() const override { return 1 - share_; }

  // On the scale of y. A level that the fit has not seen gets the mean effect.
  Column predict(const Table& locations) const override;
  // Four columns: the estimate, its lower and upper limits, and its standard error.
  Table interval(const Table& locations, const IntervalOptions& options) const;

 private:
  void arrangeColumns(Dataset& data, const AdditiveOptions& options);
  void checkColumns(const Dataset& data, const AdditiveOptions& options);
  void prepareErrors(const Dataset& data, double level);
  void fallBack(const Dataset& data, Values groups);
  void describeTerms(const Dataset& data, const AdditiveOptions& options);
  // What these take and give is in the fit's order of columns, and on its scale.
  double termVariance(int column, double x) const;
  Column variances(const Table& locations) const;
  double toMean(double eta) const;

  std::vector<int> order_;  // the caller's column for each of the fit's
  AdditiveShape shape_;
  Moments response_{0, 1};
  std::unique_ptr<LinearFit> line_;
  std::unique_ptr<AdditiveFit> fit_;
  double share_ = 1;

  double dispersion_ = 0;
  double errorDf_ = 0;
  std::unique_ptr<Surrogate> surrogate_;
  std::vector<std::unique_ptr<adaptive::Band>> bands_;  // of the smooth columns that leave noise to measure
  Summary summary_;
};

}  // namespace kernreg::models
