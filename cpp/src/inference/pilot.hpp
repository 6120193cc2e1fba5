#pragma once

#include <optional>

#include "data/sample.hpp"
#include "estimators/adaptive/band.hpp"
#include "estimators/options.hpp"

namespace kernreg {

// What the data say of the curve and the noise, whatever bandwidth is then asked for. It is the adaptive
// estimator's model, so every estimator agrees on the variance and on what is serial correlation.
// y is standardised. Variances are those of a unit of weight.
class Pilot {
 public:
  Pilot(const Observations& data, const SmoothOptions& options);
  Pilot(const Pilot&) = delete;

  bool suits(const SmoothOptions& options) const { return options_ == modelOptions(options); }

  const adaptive::Runs& runs() const { return model_.design.runs; }
  // The runs and the band take x times this.
  double scale() const { return runs().scale; }
  // The interval of the pilot's curve. It is kept until another kind is asked for.
  const adaptive::Band& band(const IntervalOptions& options) const;

  double value(double x) const { return curve_.at(scale() * x); }
  // The standard deviation of the widest Gaussian window in which a quintic follows the curve near x.
  double bandwidth(double x) const { return curve_.bandwidthAt(scale() * x) / scale(); }
  double minBandwidth() const;
  double rowsPerPoint() const { return runs().rows() / runs().sites; }
  // The entries' weights with outliers rejected. Empty if none was.
  Values robustWeights() const { return model_.weights; }

  // An average over rows near x, of total weight W, has this variance over W.
  double variance(double x) const;
  // The mean of w e² for rows near x. It is `variance` if the weights are precisions, and less if they are
  // not.
  double meanWeightedSquare(double x) const;
  // As `variance`, from the nearest residuals alone, for the wild bootstrap.
  double ownVariance(double x) const;
  // The variance of one new row of average weight.
  double rowVariance(double x) const;
  // How many times serial correlation multiplies the variance of a long average.
  double correlationFactor() const;
  // The variance over the one that the family gives the mean.
  double dispersion(Family family, Response response) const;
  // The same for one new row, which correlation does not affect.
  double rowDispersion(Family family, Response response) const;
  // How many residuals' worth the variances rest on.
  double df() const { return model_.noise.df; }
  // The same for a window's average of ownVariance.
  double ownDf() const { return model_.noise.ownDf; }

 private:
  static adaptive::ModelOptions modelOptions(const SmoothOptions& options);
  double smoothedVariance(double x) const;
  int runAt(double x) const;
  // Turns the variance of an average row into that of a unit of the caller's weight in this run.
  double perUnitOfWeight(int run) const;

  adaptive::ModelOptions options_;
  adaptive::Model model_;
  adaptive::BlendedCurve curve_;
  mutable std::optional<adaptive::Band> band_;
  mutable IntervalOptions bandOptions_;
  // Where the last look-up ended; they mostly come in order.
  mutable int hint_ = 0;
};

}  // namespace kernreg
