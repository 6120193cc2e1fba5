#pragma once

#include <deque>

#include "models/additive/additive_term.hpp"
#include "models/additive/parametric_term.hpp"

namespace kernreg::models {

// Solves fⱼ = Sⱼ(y − Σ_{k≠j} fₖ) for all j, where Sⱼ is term j's centred smoother.
class Backfitting {
 public:
  // All terms start at 0. They and the weights must outlive this.
  Backfitting(std::deque<AdditiveTerm>& terms, Values y, Values weights);
  // Adds a term that starts at these coefficients, and must outlive this. Without one, y must have mean 0.
  void include(const ParametricTerm& parametric, Column coefficients, bool isFixed);
  void addToY(Values change);

  // One cycle in which each term first chooses its smoother afresh.
  void chooseSmoothers();
  // Cycles with the smoothers fixed, until one moves no term by more than `tolerance`. False if `maxCycles`
  // were not enough.
  bool converge(double tolerance, int maxCycles);

  int cycles() const { return cycles_; }
  const Column& residuals() const { return residuals_; }
  const Column& coefficients() const { return coefficients_; }
  double meanSquare() const;
  // The rows less the degrees of freedom of the intercept and the terms.
  double residualDf() const;

 private:
  void cycle();
  void refitParametric();
  // All the terms' values, end to end.
  Column state() const;
  void moveTo(Values state);

  std::deque<AdditiveTerm>& terms_;
  Values weights_;
  Column residuals_;
  std::vector<Column> values_;                  // of each term, at its runs
  const ParametricTerm* parametric_ = nullptr;  // unless it is fixed
  Column coefficients_;
  std::vector<double> dfs_;
  int cycles_ = 0;
};

}  // namespace kernreg::models
