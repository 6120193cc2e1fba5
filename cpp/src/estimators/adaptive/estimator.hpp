#pragma once

#include <optional>

#include "data/estimate.hpp"
#include "data/sample.hpp"
#include "data/sorted_sample.hpp"
#include "estimators/adaptive/model.hpp"
#include "estimators/options.hpp"

namespace kernreg {

Observations observationsOf(const SortedSample& sample);

// The adaptive curve at the data, from which its diagnostics follow.
struct AdaptiveFit {
  Column fitted;    // By point, on the scale of the observations' y.
  Column leverage;  // By row: its own weight in its fitted value.
};

// The adaptive estimator on one set of observations, which must outlive it. It keeps its last model, so a
// change of `adjust`, derivative, interval or locations makes no pass over the rows.
class AdaptiveEstimator {
 public:
  // The observations' y is standardised by `response`.
  AdaptiveEstimator(const Observations& data, Response response) : data_(data), response_(response) {}
  explicit AdaptiveEstimator(const SortedSample& sample);

  Estimate estimate(const SmoothOptions& options, Targets targets);
  AdaptiveFit fitAtData(const SmoothOptions& options);
  // Each row's weight in the estimate at x, in the observations' order.
  Column influence(const SmoothOptions& options, double x);

 private:
  const adaptive::Model& modelFor(const SmoothOptions& options);
  // Shares out an amount per unit of weight at each site among the site's rows.
  Column byRow(const adaptive::Model& model, const Column& perWeight) const;

  Observations data_;
  Response response_;
  adaptive::ModelOptions modelOptions_;
  std::optional<adaptive::Model> model_;
};

}  // namespace kernreg
