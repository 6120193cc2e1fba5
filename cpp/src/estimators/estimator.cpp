#include "estimators/estimator.hpp"

#include "numerics/error.hpp"

// These are reached only if an estimator's row in the table claims a call that it lacks.
namespace kernreg {

Column Estimator::weights(double /*x0*/) {
  failOption("estimator", {"This estimator gives no weights."});
}

Diagnostics Estimator::diagnose() {
  failOption("estimator", {"This estimator gives no diagnostics."});
}

BandwidthSelection Estimator::selectBandwidth() {
  failOption("estimator", {"This estimator selects no bandwidth."});
}

}  // namespace kernreg
