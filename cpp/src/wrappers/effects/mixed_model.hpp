#pragma once

#include "data/sorted_sample.hpp"

namespace kernreg::effects {

// y = f(x) + a(label) + noise, with f a smoothing spline and the effects a drawn from N(0, τ²). The two are
// fitted together, so a label that appears only early or late is judged against the others of its time. All
// is in standardised y.
struct MixedModel {
  // f may jump at the `breaks`, which are in increasing order.
  MixedModel(const SortedSample& sample, Values breaks);

  // By label. The effects sum to 0.
  Column effects;
  Column standardErrors;
  double df = 0;
  // The variance that the effects' errors give a curve through y less the effects, at some increasing x.
  Column x;
  Column curveVariances;
  // The same for its jump at each break.
  Column jumpVariances;
};

}  // namespace kernreg::effects
