#include "wrappers/log_scale.hpp"

#include <cmath>

#include "estimators/density/density.hpp"
#include "numerics/error.hpp"

namespace kernreg {
namespace {

Column logarithmsOf(Values x) {
  Column logarithms(x);
  for (double& value : logarithms) value = std::log(value);
  return logarithms;
}

SortedSample alongLogX(const SortedSample& sample) {
  if (!(sample.x.front() > 0)) {
    const std::size_t row = sample.inputRow[0];
    Error error(ErrorCode::invalidData,
                message({"xScale: \"log\" needs x above 0, but x holds ", sample.x.front(), "."}));
    error.option = "xScale";
    error.row = row;
    throw std::move(error);
  }
  return sample.movedTo(logarithmsOf(sample.x));
}

struct LogSample {
  explicit LogSample(PreparedSample& data) : rows(alongLogX(data.sorted())) {}

  PreparedSample rows;
};

class LogScale final : public EstimatorWrapper {
 public:
  LogScale(PreparedSample& data, EstimatorPointer inner, bool isSlope)
      : EstimatorWrapper(data, std::move(inner)), isSlope_(isSlope) {}

  Extent domain() override { return data_.facts().xExtent; }

  Estimate fit(Targets targets) override {
    const Values x = targets.x;
    if (!x.empty()) requirePositive("at", x.front());
    const Column logarithms = logarithmsOf(x);
    targets.x = logarithms;
    // Neighbouring x may share a logarithm, and then these are not the inner estimator's own points.
    if (targets.kind == Targets::Kind::points && x.size() != data_.cache<LogSample>().rows.sorted().points())
      targets.kind = Targets::Kind::given;

    Estimate estimate = inner_->fit(targets);
    if (!isSlope_) return estimate;
    for (Column* column : {&estimate.y, &estimate.lower, &estimate.upper, &estimate.se}) {
      for (std::size_t i = 0; i < column->size(); ++i) (*column)[i] /= x[i];
    }
    if (!estimate.jumps) return estimate;
    for (JumpEstimate& jump : *estimate.jumps) jump.multiplyBy(1 / jump.x);
    return estimate;
  }

  Column weights(double x0) override {
    requirePositive("x0", x0);
    Column weights = inner_->weights(std::log(x0));
    for (double& weight : weights) weight /= isSlope_ ? x0 : 1;
    return weights;
  }

 private:
  static void requirePositive(std::string_view name, double x) {
    if (x > 0) return;
    failOption(name, {"xScale: \"log\" needs ", name, " above 0, not ", x, "."}, ErrorCode::invalidData);
  }

  bool isSlope_;
};

// The density of x is that of log x, over x.
class LogDensity final : public EstimatorWrapper {
 public:
  LogDensity(PreparedSample& data, EstimatorPointer inner, Bounds bounds)
      : EstimatorWrapper(data, std::move(inner)), bounds_(bounds) {}

  Extent domain() override {
    const Extent logs = inner_->domain();
    // A bound is given as it is, and not by way of its logarithm.
    const auto xAt = [](double logarithm, double bound) {
      return bound > 0 && logarithm == std::log(bound) ? bound
                                                       : exponential(std::clamp(logarithm, -700.0, 700.0));
    };
    return {xAt(logs.min, bounds_.low), xAt(logs.max, bounds_.high)};
  }

  Estimate fit(Targets targets) override {
    const Values x = targets.x;
    Column logarithms(x);
    for (double& value : logarithms) value = std::log(std::max(value, std::numeric_limits<double>::min()));
    targets.x = logarithms;
    Estimate estimate = inner_->fit(targets);
    for (std::size_t i = 0; i < x.size(); ++i) estimate.y[i] = x[i] > 0 ? estimate.y[i] / x[i] : 0;
    return estimate;
  }

 private:
  Bounds bounds_;
};

}  // namespace

EstimatorPointer wrapLogScale(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner) {
  EstimatorPointer alongLogs = inner(data.cache<LogSample>().rows);
  if (options.isDensity) return std::make_unique<LogDensity>(data, std::move(alongLogs), supportOf(options));
  return std::make_unique<LogScale>(data, std::move(alongLogs), options.given.derivative == 1);
}

}  // namespace kernreg
