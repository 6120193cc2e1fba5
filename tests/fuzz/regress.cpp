// A libFuzzer target: regress and coreset answer or throw an Error, and a default fit is finite at its rows.

#include "datasets.hpp"
#include "multivariate/coreset/coreset.hpp"
#include "multivariate/regression/regression.hpp"
#include "numerics/error.hpp"

using namespace kernreg;
using namespace kernreg::multivariate;

namespace {

RegressionOptions drawOptions(FuzzedDataProvider& input, const Dataset& data) {
  const auto upTo = [&](int max) { return input.ConsumeIntegralInRange(0, max); };
  const int columns = data.x.columns();
  RegressionOptions options;
  options.types = drawTypes(input, columns);
  options.degree = upTo(2);
  options.kernel = &kernelNamed(input.PickValueInArray<const char*>(
      {"gaussian", "gaussian", "epanechnikov", "tricube", "uniform", "cosine"}));
  options.spherical = input.ConsumeBool();
  options.rule = BandwidthRule(data.size() > 70 ? 1 : upTo(3));
  options.adjust = input.PickValueInArray({1.0, 1.0, 0.01, 3.0, 1e6});
  options.frequencyWeights = input.ConsumeBool();
  options.family =
      input.PickValueInArray({Family::gaussian, Family::gaussian, Family::binomial, Family::poisson});
  options.algorithm = Algorithm(upTo(2));
  if (upTo(3) == 3) options.span = 0.01 * (1 + upTo(150));
  if (options.algorithm == Algorithm::binned) options.bins.assign(columns, 2 + upTo(12));

  const bool hasMatrix = upTo(5) == 5;
  const auto continuous = static_cast<int>(std::ranges::count(options.types, ColumnType::continuous));
  options.bandwidths.resize(columns);
  options.matrix.resize(hasMatrix ? continuous * continuous : 0);
  for (int j = 0, k = 0; j < columns; ++j) {
    if (options.types[j] != ColumnType::continuous) {
      if (input.ConsumeBool()) options.bandwidths[j] = 0.25 * upTo(4);
    } else if (hasMatrix) {
      options.matrix[k++ * (continuous + 1)] = drawLength(input, data.x.column(j));
    } else if (input.ConsumeBool()) {
      options.bandwidths[j] = drawLength(input, data.x.column(j));
    }
  }
  return options;
}

void fuzzCoreset(FuzzedDataProvider& input, Dataset data) {
  CoresetOptions options{drawTypes(input, data.x.columns()), {}, input.PickValueInArray({0.5, 1e-9, 1e9})};
  options.bandwidths.resize(data.x.columns());
  if (input.ConsumeBool()) options.bandwidths[0] = drawLength(input, data.x.column(0));
  const std::size_t size = data.size();
  const Dataset rows = makeCoreset(std::move(data), options).rows;
  require(rows.size() >= 1 && rows.size() <= size, "a coreset is no larger than its data");
  require(allFinite(rows.y) && allFinite(rows.weights), "a coreset is finite");
}

void fuzzDefaults(Dataset data) {
  dropWeightlessRows(data);
  const Table rows = data.x.copy();
  require(allFinite(Regression(std::move(data), {}).predict(rows)), "the default fit is finite at the rows");
}

void fuzzOptions(FuzzedDataProvider& input, Dataset data) {
  const RegressionOptions options = drawOptions(input, data);
  const Table at = input.ConsumeBool() ? data.x.take(rowRange(0, std::min<std::size_t>(data.size(), 40)))
                                       : drawTable(input, 5, data.x.columns());
  const Regression model(std::move(data), options);
  model.bandwidths();
  model.predict(at);
  if (at.columns() > 1 && options.types[1] == ColumnType::continuous)
    model.grid({{0, 6}, {1, 5}, {}, input.ConsumeBool()});
  if (input.ConsumeBool()) model.gradient(at);
  const auto kind =
      input.ConsumeBool() ? IntervalOptions::Kind::prediction : IntervalOptions::Kind::pointwise;
  const Band band = model.interval(at, {.level = 0.9, .kind = kind, .correctBias = input.ConsumeBool()});
  for (std::size_t k = 0; k < at.rows(); ++k)
    require(!(band.lower[k] > band.upper[k]), "an interval is in order");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  FuzzedDataProvider input(bytes, size);
  const int job = input.ConsumeIntegralInRange(0, 5);
  const int rows = input.PickValueInArray({1, 2, 3, 4, 7, 12, 30, job == 1 ? 20 : 400});
  try {
    Dataset data = drawDataset(input, rows, input.ConsumeIntegralInRange(1, 3));
    if (job == 0) {
      fuzzCoreset(input, std::move(data));
    } else if (job == 1) {
      fuzzDefaults(std::move(data));
    } else {
      fuzzOptions(input, std::move(data));
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
