#pragma once

#include "estimators/quantile/model.hpp"
#include "numerics/cubic_interpolant.hpp"

namespace kernreg::quantile_regression {

// A model's curve on the latent scale, with every bandwidth multiplied by `adjust`. It is computed at the
// bins and interpolated, in their units of x. The bins and the model must outlive it.
class QuantileCurve {
 public:
  QuantileCurve(const Binned& data, const Model& model, double adjust);

  // Beyond the data it is a line.
  double at(double x) const;
  // The length of x over which the curve's slope at a bin is known.
  double baseline(int bin) const;
  double df() const;

  struct AtBins {
    Column values;
    // The components' geometric mean, in x.
    Column bandwidths;
    Column leverage;
    // The variance among the components.
    Column disagreement;
  };
  const AtBins& atBins() const { return atBins_; }

  // To first order, the curve at a bin is linear in the bins' own quantiles.
  struct Linearisation {
    Column weights;
    // What the same windows would do to the curve itself.
    double bias = 0;
    // From the pilot, where it has more detail than the fits that follow it.
    double pilotVariance = 0;
  };
  Linearisation linearise(int centre) const;
  // Of a bin's own quantile.
  double varianceOf(int bin) const;

  const Binned& data() const { return data_; }
  const Model& model() const { return model_; }
  double adjust() const { return adjust_; }

 private:
  AtBins average() const;

  const Binned& data_;
  const Model& model_;
  double adjust_;
  std::shared_ptr<const PilotFrame> adjustedPilot_;
  const PilotFrame& pilot_;
  Frame identity_;
  Column pilotPrecision_;
  Column identityPrecision_;
  // Of each component.
  std::vector<Column> bandwidths_;
  AtBins atBins_;
  CubicInterpolant interpolant_;
};

}  // namespace kernreg::quantile_regression
