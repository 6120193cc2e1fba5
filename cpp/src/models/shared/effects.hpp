#pragma once

#include <optional>
#include <string>

#include "multivariate/linear/linear_design.hpp"

// What a model reports of its linear columns and its categories.
namespace kernreg::models {

// Of a column of numbers, or of a level against its column's first.
struct Coefficient {
  int column = 0;
  std::optional<double> level;
  double estimate = 0;
  double standardError = 0;
  double robustError = 0;
};

// Of a level against the mean over the rows.
struct LevelEffect {
  int column = 0;
  double level = 0;
  double estimate = 0;
  double standardError = 0;
  std::size_t rows = 0;
};

struct Effects {
  std::vector<Coefficient> coefficients;
  std::vector<LevelEffect> levels;
};

// Of the coefficients of a design.
struct Covariances {
  Table plain;   // if the rows are independent, and as noisy as their weights say
  Table robust;  // the sandwich
  bool clustered = false;

  const Table& usual() const { return clustered ? robust : plain; }
};

// The rows of a fit that solves Σ score × terms = 0.
struct EstimatingRows {
  FunctionRef<void(std::size_t row, std::vector<LinearDesign::Entry>& entries)> termsOf;
  Values scores;   // weight × residual
  Values weights;  // those of the cross-products
  Values clusters;
};

// White's covariance, or with clusters that of Liang and Zeger, from the cross-products' inverse.
Table sandwich(const Table& inverse, const EstimatingRows& rows, double residualDf);

// Adds what there is to say of one part of a design: the caller's `column`, whose values are given.
// `yUnit` is that of the coefficients. Fails if one of them overflows.
void describePart(Effects& effects, const LinearDesign::Part& part, int column, const std::string& name,
                  Values values, Values coefficients, const Covariances& covariances, double yUnit);

// Fails for a linear column that says nothing new.
[[noreturn]] void refuseAliased(const std::string& name);

}  // namespace kernreg::models
