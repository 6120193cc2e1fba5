// A libFuzzer target: each model throws an Error, or gives finite estimates at its own rows.

#include "datasets.hpp"
#include "models/additive/additive.hpp"
#include "models/metric/learned_metric.hpp"
#include "models/partially_linear/partially_linear.hpp"
#include "models/ridge/kernel_ridge.hpp"
#include "numerics/error.hpp"

using namespace kernreg;
using namespace kernreg::models;

namespace {

struct Places {
  Table rows;
  Table others;
};

void check(const FittedModel& model, const Places& at) {
  require(allFinite(model.predict(at.rows)), "the estimates are finite at the rows");
  model.predict(at.others);
}

void fuzzRidge(FuzzedDataProvider& input, Dataset data, const Places& at) {
  const auto upTo = [&](int max) { return input.ConsumeIntegralInRange(0, max); };
  RidgeOptions options;
  options.kernel = {RidgeKernelKind(upTo(4)), 0.5 + upTo(2), 1 + upTo(9), 1.0 * upTo(1)};
  if (input.ConsumeBool())
    options.gammas.assign(data.x.columns(), input.PickValueInArray({1.0, 1e-9, 1e9, 0.0}));
  if (input.ConsumeBool()) options.alpha = input.PickValueInArray({1.0, 1e-9, 1e9});
  options.center = !input.ConsumeBool();
  options.scale = !input.ConsumeBool();
  if (input.ConsumeBool()) options.linear = {0};
  if (input.ConsumeBool()) options.landmarkCount = 1 + upTo(9);
  const KernelRidge model(std::move(data), std::move(options));
  check(model, at);
  model.variance(at.others);
}

void fuzzMetric(FuzzedDataProvider& input, Dataset data, const Places& at) {
  MetricOptions options{MetricForm(input.ConsumeIntegralInRange(0, 4))};
  if (options.form == MetricForm::lowRank) options.rank = input.ConsumeIntegralInRange(1, 3);
  const LearnedMetric model(std::move(data), options);
  check(model, at);
  model.matrix();
  model.transform(at.others);
}

void fuzzAdditive(FuzzedDataProvider& input, Dataset data, const Places& at) {
  AdditiveOptions options{.points = 5, .maxCycles = input.PickValueInArray({20, 1})};
  options.adjust.assign(data.x.columns(), input.PickValueInArray({1.0, 1.0, 0.01, 1e6}));
  const Additive model(std::move(data), options);
  if (model.summary().outliers == 0) return check(model, at);
  // At a row that was left out, an estimate may rightly overflow.
  for (const double estimate : model.predict(at.rows))
    require(!std::isnan(estimate), "an estimate is a number");
}

void fuzzPartiallyLinear(FuzzedDataProvider& input, Dataset data, const Places& at) {
  if (data.x.columns() < 2) return;
  PartiallyLinearOptions options{{0}, {1}};
  if (data.x.columns() > 2) (input.ConsumeBool() ? options.linear : options.smooth).push_back(2);
  options.smoothing.degree = input.ConsumeIntegralInRange(0, 2);
  options.smoothing.rule = multivariate::BandwidthRule(input.ConsumeIntegralInRange(0, 1));
  check(PartiallyLinear(std::move(data), options), at);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  FuzzedDataProvider input(bytes, size);
  const auto fuzzModel = input.PickValueInArray({fuzzRidge, fuzzMetric, fuzzAdditive, fuzzPartiallyLinear});
  const int rows = input.PickValueInArray({1, 2, 3, 4, 7, 12, 24});
  const int columns = input.ConsumeIntegralInRange(1, 3);
  try {
    Dataset data = drawDataset(input, rows, columns);
    dropWeightlessRows(data);
    const Places at{data.x.copy(), drawTable(input, 3, columns)};
    fuzzModel(input, std::move(data), at);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
