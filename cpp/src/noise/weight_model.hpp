#pragma once

#include "data/observations.hpp"

namespace kernreg::noise {

// How a row's noise depends on its weight. A precision says that the row is that much less noisy; a sampling
// weight says nothing of the kind, and mistaking it for a precision makes a fit chase its heaviest rows. So
// precision is taken to be a power of the weight, from 0 to 1, and the power is measured.
class WeightModel {
 public:
  // Every row is as precise as its weight says.
  WeightModel() = default;
  explicit WeightModel(const Observations& data);

  // The geometric mean of the rows' weights. The functions below take a weight over this.
  double unit() const { return unit_; }
  double precision(double weight) const;
  // How much the row counts in measuring the noise: 1, unless it has next to no weight.
  static double reliability(double weight);

 private:
  double unit_ = 1;
  double power_ = 1;
};

}  // namespace kernreg::noise
