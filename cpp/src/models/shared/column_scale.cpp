#include "models/shared/column_scale.hpp"

#include <algorithm>
#include <cmath>

#include "models/shared/far_rows.hpp"
#include "models/shared/least_squares.hpp"
#include "models/shared/preparation.hpp"
#include "multivariate/linear/linear_fit.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::models {
namespace {

constexpr std::size_t maxRows = 2000;
constexpr int maxColumnsToClear = 100;
constexpr std::size_t minValues = 20;
// A tail is long when the values span so many interquartile ranges. Normal ones span 3.5, exponential 4.2.
constexpr double longTail = 4.5;
// Gains in −2 log likelihood that chance seldom gives to two more terms.
constexpr double clearSignal = 15;
constexpr double clearGain = 12;
// In spreads. No kernel can tell farther values apart, and their squares would overflow.
constexpr double maxDistance = 1e50;

// The distinct values in order, less a hundredth at each end. Ties and outliers make no tail.
Column bulkOf(Values x) {
  Column values = sortWithOrder(x).values;
  const std::size_t distinct = std::unique(values.begin(), values.end()) - values.begin();
  const std::size_t trimmed = 1 + distinct / 100;
  return distinct < minValues ? Column() : Column(Values(values).subspan(trimmed, distinct - 2 * trimmed));
}

// −2 log likelihood of y about a polynomial in x.
double polynomialDeviance(Column x, const Dataset& rows, int degree) {
  standardise(x);
  Table powers(x.size(), degree + 1);
  for (int k = 0; k <= degree; ++k) {
    for (std::size_t i = 0; i < x.size(); ++i) powers(i, k) = integerPower(x[i], k);
  }
  const LeastSquares fit(powers, rows.y, rows.weights);
  const auto count = static_cast<double>(x.size());
  return count * std::log(fit.residualSquares() / count + 1e-12);
}

// Whether a parabola in the column explains y, and no curve in its warp explains it clearly better. The other
// columns' lines are first taken out of y, or their long tails would pass for wild noise.
bool suitsAsItIs(Dataset rows, int column, const AsinhTransform& warp) {
  standardise(rows.y, rows.weights);
  if (rows.x.columns() <= maxColumnsToClear &&
      canFitLine(static_cast<double>(rows.size()) / 2, rows.x.columns() + 1)) {
    const LinearFit line(rows);
    const Column fitted = line.predict(rows.x);
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows.y[i] += line.effectOf(column, rows.x(i, column)) - fitted[i];
  }
  const Values x = rows.x.column(column);
  const double asItIs = polynomialDeviance(Column(x), rows, 2);
  return asItIs < polynomialDeviance(Column(x), rows, 0) - clearSignal &&
         asItIs < polynomialDeviance(warp(x), rows, 4) + clearGain;
}

struct Tail {
  AsinhTransform warp;
  bool isWorthWarping;
};

// None unless the column has a long tail.
std::optional<Tail> findTail(const Dataset& data, int column) {
  const Values x = data.x.column(column).first(std::min(data.size(), maxRows));
  const Column bulk = bulkOf(x);
  if (bulk.empty()) return {};
  const double length = bulk.back() - bulk.front();
  if (!(length > longTail * multivariate::interquartileRange(bulk) && length < infinity)) return {};

  const AsinhTransform warp = fitAsinhTransform(bulk);
  const Indices inBulk =
      rowsWhere(x.size(), [&](std::size_t row) { return x[row] >= bulk.front() && x[row] <= bulk.back(); });
  return Tail{warp, !suitsAsItIs(data.take(inBulk), column, warp)};
}

}  // namespace

double ColumnScale::operator()(double x) const {
  return std::clamp(moments.standardise(warp ? (*warp)(x) : x), -maxDistance, maxDistance);
}

ScaledColumns scaleColumns(const Dataset& data, std::span<const int> columns) {
  ScaledColumns result{std::vector<ColumnScale>(columns.size()), {}};
  // The end of a long tail is no far row, so that is judged after a warp even if the kernel has none.
  Table even = data.x.takeColumns(columns);
  for (int k = 0; k < even.columns(); ++k) {
    const std::optional<Tail> tail = findTail(data, columns[k]);
    if (!tail) continue;
    std::ranges::transform(even.column(k), even.column(k).begin(), tail->warp);
    if (tail->isWorthWarping) result.scales[k].warp = tail->warp;
  }
  result.nearRows = nearRows(even, farGap);
  for (int k = 0; k < even.columns(); ++k) {
    const Values seen = result.scales[k].warp ? Values(even.column(k)) : data.x.column(columns[k]);
    result.scales[k].moments = momentsOf(take(seen, result.nearRows));
  }
  return result;
}

void applyScales(Table& x, std::span<const ColumnScale> scales) {
  for (int j = 0; j < x.columns(); ++j) std::ranges::transform(x.column(j), x.column(j).begin(), scales[j]);
}

Table scaledCopy(const Table& x, std::span<const ColumnScale> scales) {
  Table result = x.copy();
  applyScales(result, scales);
  return result;
}

}  // namespace kernreg::models
