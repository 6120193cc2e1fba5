// A libFuzzer target: any rows and any options that the package lets through give a curve or an Error.

#include <cmath>
#include <cstdlib>

#include "columns.hpp"
#include "numerics/error.hpp"
#include "smoother/density_curve.hpp"
#include "smoother/smoother.hpp"

using namespace kernreg;

namespace {

SmoothOptions drawOptions(FuzzedDataProvider& input, double range) {
  const auto upTo = [&](int most) { return input.ConsumeIntegralInRange(0, most); };
  SmoothOptions options;
  options.estimator = Estimator(upTo(4));
  options.adjust = input.PickValueInArray({1.0, 1.0, 0.01, 3.0, 1e6});
  options.allowForCorrelation = input.ConsumeBool();
  if (options.estimator != Estimator::lowess && input.ConsumeBool()) {
    options.interval = {0.9, IntervalOptions::Kind(upTo(2)), IntervalOptions::Method(upTo(1)),
                        input.ConsumeBool()};
  }
  if (options.estimator == Estimator::adaptive) {
    options.derivative = upTo(2);
    options.robust = upTo(2);
    return options;
  }

  options.kernel = namedKernels()[upTo(11)];
  options.selector = input.ConsumeBool() ? Selector(upTo(9)) : Selector::given;
  options.bandwidth = (range > 0 ? range : 1) * std::exp2(upTo(40) - 25);
  options.degree = 0;
  options.correctBoundary = input.ConsumeBool();
  if (options.estimator == Estimator::gasserMuller) options.derivative = upTo(2);
  if (options.estimator == Estimator::lowess) {
    options.span = 0.01 * (1 + upTo(150));
    options.robust = upTo(3);
    options.delta = upTo(1) * options.bandwidth;
  }
  if (options.estimator != Estimator::localPolynomial) return options;

  options.degree = upTo(3);
  options.derivative = upTo(options.degree);
  options.algorithm = Algorithm(upTo(2));
  if (options.algorithm == Algorithm::binned) {
    options.bins = input.ConsumeBool() ? 0 : 2 + upTo(200);
    return options;
  }
  options.span = 0.01 * upTo(1) * upTo(150);
  if (!options.kernel.canBeNegative()) options.family = Family(upTo(2));
  if (options.family == Family::gaussian) options.robust = upTo(2);
  return options;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  FuzzedDataProvider input(bytes, size);
  const int rows = input.PickValueInArray({1, 2, 3, 4, 7, 20, 70, 400, 2500});
  const Column x = drawColumn(input, rows);
  const Column y = drawColumn(input, rows);
  const Column weights = input.ConsumeBool() ? drawColumn(input, rows) : Column();
  const auto type = WeightType(input.ConsumeBool());
  const auto locations = [kind = Targets::Kind(input.ConsumeIntegralInRange(0, 2)),
                          points = input.PickValueInArray<std::size_t>({21, 21, 150}),
                          at = drawColumn(input, 5)] { return Locations{kind, points, at.copy()}; };
  try {
    const auto sample = [&] { return Sample(x.copy(), y.copy(), weights.copy(), type); };
    const SmoothOptions options = drawOptions(input, sample().xExtent.length());
    // Under the sanitizers, a likelihood with no maximum takes too long to tell from a hang on many rows.
    if (rows > 400 && options.family != Family::gaussian) return 0;
    const Curve curve = smooth(sample(), options, locations());
    if (curve.x.size() != curve.y.size()) std::abort();
    if (options.estimator == Estimator::lowess) {
      density(x.copy(), weights.copy(), type, options, locations());
    } else if (options.family == Family::gaussian && input.ConsumeBool()) {
      Smoother smoother(sample());
      smoother.influence(smoother.sample().x[0], options);
      smoother.diagnose(options);
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
