#pragma once

#include <array>

#include "data/observations.hpp"
#include "estimators/adaptive/constants.hpp"

namespace kernreg::adaptive {

// How a row's noise depends on its weight. A precision says that the row is that much less noisy; a sampling
// weight says nothing of the kind. Mistaking the second for the first makes the fit chase its heaviest rows,
// so the law is measured: precision goes as a power of the weight, from 0 to 1.
class WeightLaw {
 public:
  // Every row is as precise as its weight says.
  WeightLaw() = default;
  // The observations must outlive it.
  explicit WeightLaw(const Observations& data);

  struct Row {
    // The weight, over the average, that the precision goes with. A row that is given less, as an outlier
    // is, also counts for less in measuring the noise.
    double weight = 1;
    // Over that of a row of average weight.
    double precision = 1;
  };

  bool isTrivial() const { return weights_.empty(); }
  Row operator[](std::size_t entry) const { return isTrivial() ? Row() : rowOfWeight(weights_[entry]); }

 private:
  // Rows of about the same weight.
  struct Grade {
    double minWeight;
    double excess;  // Their variance over the one that the power gives.
  };

  Row rowOfWeight(double weight) const;

  Values weights_;
  double average_ = 1;
  double power_ = 1;
  // The heaviest first. Beyond them nothing was measured.
  std::array<Grade, maxWeightGrades> grades_{};
  int gradeCount_ = 0;
  double maxWeight_ = 0;
};

}  // namespace kernreg::adaptive
