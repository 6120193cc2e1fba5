#pragma once

#include "multivariate/fit/local_fit.hpp"

namespace kernreg::multivariate {

// The variance of a local fit's estimate when the rows of a cluster may share noise of any form.
class ClusterSandwich {
 public:
  // The sample's clusters are numbered from 0.
  ClusterSandwich(const Sample& sample, int terms);

  struct Result {
    double variance;
    double df;
  };

  // Σ (Σ l e)²/(1 − h)² over the clusters, where h is a cluster's leverage on the estimate. One that the fit
  // nearly passes through takes `pooledNoise()`.
  Result operator()(LocalFit& fit, FunctionRef<double()> pooledNoise);

 private:
  struct Sums {
    double residual = 0;        // Σ l e
    double absoluteWeight = 0;  // Σ |l|
  };

  void sumClusters(LocalFit& fit);

  Values labels_;
  std::vector<Sums> sums_;
  Table weightedTerms_;  // Σ l b, a column for each cluster
  std::vector<int> met_;
};

}  // namespace kernreg::multivariate
