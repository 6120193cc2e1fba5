#pragma once

#include "data/pooling.hpp"
#include "data/sample.hpp"
#include "noise/shape.hpp"

namespace kernreg {

// What the data say of the curve and the noise, whatever bandwidth is then asked for. Intervals and selectors
// share one, so they agree on the variance and on what is serial correlation.
// y is standardised. Variances are those of a unit of weight.
class Pilot {
 public:
  // What noise that clusters share does to a weighted sum.
  struct ClusterEffect {
    double varianceRatio;
    // Of the clusters that have a say in it.
    double df;
  };

  virtual ~Pilot() = default;

  virtual double value(double x) const = 0;
  // The standard deviation of the narrowest Gaussian window that a quintic needs to follow the curve.
  virtual double minBandwidth() const = 0;

  virtual double rows() const = 0;
  virtual double rowsPerPoint() const = 0;
  // The rows pooled into bins, within each of which the noise is taken to be alike.
  virtual PooledPoints bins() const = 0;
  // The rows' weights with outliers rejected. Empty if none was.
  virtual Values robustWeights() const = 0;

  // An average over rows near x, of total weight W, has this variance over W.
  virtual double variance(double x) const = 0;
  // The mean of w e² for rows near x. It is `variance` if the weights are precisions, and less if they are
  // not.
  virtual double meanWeightedSquare(double x) const = 0;
  // As `variance`, from the nearest residuals alone, for the wild bootstrap.
  virtual double ownVariance(double x) const = 0;
  // The variance of one new row of average weight.
  virtual double rowVariance(double x) const = 0;
  virtual const noise::Shape& noiseShape() const = 0;
  // Of the noise at neighbouring distinct x.
  virtual double correlation() const = 0;
  // How many times serial correlation and shared noise multiply the variance of a long average.
  virtual double correlationFactor() const = 0;
  // `variance` over the one that the family gives the mean at x.
  virtual double dispersion(Family family, Response response, double x) const = 0;
  // The same for one new row, which correlation does not affect.
  virtual double rowDispersion(Family family, Response response, double x) const = 0;

  virtual bool hasClusters() const = 0;
  // `weights` are those of the means of bins(), from the `first` on. `variance` leaves clusters out.
  virtual ClusterEffect clusterEffect(std::size_t first, Values weights) const = 0;

  // The residual degrees of freedom of `variance`, and of a window's average of `ownVariance`.
  virtual double residualDf() const = 0;
  virtual double ownResidualDf() const = 0;
};

}  // namespace kernreg
