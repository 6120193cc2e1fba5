#pragma once

#include <deque>
#include <optional>

#include "models/additive/additive_term.hpp"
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
};

// y = intercept + Σⱼ fⱼ(xⱼ) + e, by backfitting the adaptive curve. Each fⱼ has mean 0 over the rows.
class Additive : public FittedModel {
 public:
  Additive(Dataset data, const AdditiveOptions& options);

  struct Summary {
    double intercept = 0;
    std::vector<Curve> terms;  // on a grid over each column
    std::vector<double> dfs;
    double sigma = 0;
    bool converged = true;
    int cycles = 0;
    std::size_t outliers = 0;  // the rows left out as far from the rest
  };

  const Summary& summary() const { return summary_; }

  Column predict(const Table& locations) const override;

 private:
  // Returns the residual degrees of freedom.
  double fit(const Dataset& data, int maxCycles);
  void describeTerms(const Dataset& data, const AdditiveOptions& options, double residualDf);

  std::vector<int> varying_;  // the columns that have a term
  std::deque<AdditiveTerm> terms_;
  Moments response_;
  double noiseVariance_ = 0;  // of the standardised y
  Summary summary_;
};

}  // namespace kernreg::models
