#pragma once

#include "estimators/estimator.hpp"
#include "inference/contrast.hpp"

namespace kernreg {

// A linear estimator of the curve itself, on rows that have clusters, for comparing it with another that
// shares some of them.
class ClusteredFit {
 public:
  ClusteredFit(Estimator& estimator, PreparedSample& data)
      : estimator_(estimator),
        sample_(data.sorted()),
        fitted_(estimator.fit({Targets::Kind::points, sample_.x, /*needsInterval=*/false}).y) {}

  // Of this estimate less the other, at x.
  ClusterVariances less(const ClusteredFit& other, double x) const {
    return clusterVariances({sample_, estimator_.weights(x), fitted_},
                            {other.sample_, other.estimator_.weights(x), other.fitted_});
  }

 private:
  Estimator& estimator_;
  const SortedSample& sample_;
  Column fitted_;
};

}  // namespace kernreg
