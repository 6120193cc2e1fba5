#include "wrappers/per_unit.hpp"

namespace kernreg {
namespace {

class PerUnit final : public EstimatorWrapper {
 public:
  PerUnit(PreparedSample& data, EstimatorPointer inner, double factor)
      : EstimatorWrapper(data, std::move(inner)), factor_(factor) {}

  Estimate fit(Targets targets) override {
    Estimate estimate = inner_->fit(targets);
    for (Column* column : {&estimate.y, &estimate.lower, &estimate.upper, &estimate.se}) {
      *column = scaled(std::move(*column));
    }
    if (!estimate.jumps) return estimate;
    for (JumpEstimate& jump : *estimate.jumps) jump.multiplyBy(factor_);
    return estimate;
  }

  Column weights(double x0) override { return scaled(inner_->weights(x0)); }

 private:
  Column scaled(Column values) const {
    for (double& value : values) value *= factor_;
    return values;
  }

  double factor_;
};

}  // namespace

EstimatorPointer wrapPerUnit(const ResolvedOptions& options, PreparedSample& data, InnerFactory inner) {
  const double factor = integerPower(options.given.per.value_or(1), options.given.derivative);
  return std::make_unique<PerUnit>(data, inner(data), factor);
}

}  // namespace kernreg
