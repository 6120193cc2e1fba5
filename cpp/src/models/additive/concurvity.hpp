#pragma once

#include "models/shared/preparation.hpp"

namespace kernreg::models {

// Where columns move together, the data cannot say which term a movement belongs to, so each term is less
// certain than its own smoother suggests. This measures the excess on a surrogate model with a low polynomial
// for each term, where it has a closed form; the slow movements are the ones that columns share.
class Concurvity {
 public:
  // `dfs` are the terms' degrees of freedom, one for each column of x. The weights have mean 1, and the
  // rows are in random order.
  Concurvity(const Table& x, Values weights, Values dfs);

  // What the other terms add to the variance of this one at x, for noise of variance 1.
  double excess(int term, double x) const;
  // The factor by which they multiply the variance of its curve, over the rows.
  double inflation(int term) const { return bases_[term].inflation; }

 private:
  struct Basis {
    Moments column;
    std::vector<Moments> powers;
    Table excess;  // the covariance of its coefficients with the other terms, less that without them
    double inflation = 1;

    std::vector<double> at(double x) const;
  };

  std::vector<Basis> bases_;
  double rows_;
};

}  // namespace kernreg::models
