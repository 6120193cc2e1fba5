#pragma once

#include <cstdint>
#include <optional>

#include "data/family.hpp"
#include "kernels/kernel.hpp"

namespace kernreg {

enum class Estimator { adaptive, localPolynomial, priestleyChao, gasserMuller, lowess };

// How the bandwidth is found. `given` takes SmoothOptions::bandwidth as it stands.
enum class Selector { given, automatic, ruleOfThumb, plugin, cv, gcv, aicc, oscv, baggedCv, bootstrap };

enum class Algorithm { exact, binned, direct };

struct IntervalOptions {
  enum class Kind { pointwise, simultaneous, prediction };
  enum class Method { analytic, bootstrap };

  double level = 0.95;
  Kind kind = Kind::pointwise;
  Method method = Method::analytic;
  // Whether the interval is for the true curve, or for the estimate's own expectation.
  bool correctBias = true;
  std::uint32_t seed = 1;

  bool operator==(const IntervalOptions&) const = default;
};

// The manual's reference gives each option's meaning, and the estimators that it suits.
struct SmoothOptions {
  Estimator estimator = Estimator::adaptive;
  Kernel kernel = kernelNamed("gaussian");
  int degree = 1;
  int derivative = 0;
  // Derivatives are per this much x.
  double xUnit = 1;

  // The window is the widest of: the bandwidth, the share `span` of the rows, and `neighbors` rows.
  Selector selector = Selector::automatic;
  double bandwidth = 0;
  double span = 0;
  double neighbors = 0;
  double adjust = 1;

  // The number of bisquare reweightings.
  int robust = 0;
  Family family = Family::gaussian;
  // Whether automatic bandwidths and intervals allow for serially correlated noise.
  bool allowForCorrelation = true;
  std::optional<IntervalOptions> interval;

  // For Priestley–Chao and Gasser–Müller.
  bool correctBoundary = true;
  // For LOWESS: rows within this distance of the last fit are interpolated.
  double delta = 0;

  Algorithm algorithm = Algorithm::exact;
  // 0 chooses by the bandwidth.
  std::size_t bins = 0;
};

}  // namespace kernreg
