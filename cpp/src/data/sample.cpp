#include "data/sample.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numerics/error.hpp"

namespace kernreg {
namespace {

void checkFinite(const char* column, std::size_t row, double value) {
  if (std::isinf(value)) failRow(row, {column, " at row ", row, " is ", value, "; it must be finite."});
}

}  // namespace

void checkRow(std::size_t row, double x, double y, double weight) {
  if (weight < 0) failRow(row, {"weights at row ", row, " is ", weight, "; it must not be negative."});
  checkFinite("x", row, x);
  checkFinite("y", row, y);
  checkFinite("weights", row, weight);
}

bool isMissingRow(std::size_t row, double x, double y, double weight) {
  checkRow(row, x, y, weight);
  return std::isnan(x) || std::isnan(y) || std::isnan(weight);
}

Sample::Sample(Column xValues, Column yValues, Column weights, WeightType type, OptionalColumns columns,
               bool keepsGivenValues)
    : x(std::move(xValues)), y(std::move(yValues)), w(std::move(weights)), optional(std::move(columns)) {
  const auto fits = [&](const Column& column) { return column.empty() || column.size() == x.size(); };
  if (y.size() != x.size() || !fits(w) || !fits(optional.trials) || !fits(optional.cluster) ||
      !fits(optional.effects)) {
    fail(ErrorCode::invalidData, {"The columns must be equally long."});
  }
  if (keepsGivenValues) given = std::make_shared<GivenValues>(GivenValues{y.copy(), w.copy()});
  inputRows = rows = x.size();
  if (!w.empty()) weightType = type;
  applyOptionalColumns();
  xExtent = extentOf(x);
  yExtent = extentOf(y);
  if (const double minWeight = extentOf(w).min;
      std::isnan(xExtent.min) || std::isnan(yExtent.min) || !(minWeight > 0)) {
    dropMissingRows();
  }
  if (xExtent.length() < 0) {
    fail(ErrorCode::tooFewRows, {"There is no usable row: of ", inputRows, " given, ", inputRows - rows,
                                 " have a missing value and ", rows, " have weight 0."});
  }
  if (std::isinf(xExtent.length()) || std::isinf(yExtent.length())) {
    fail(ErrorCode::invalidData, {"The range of x or y is too wide for a double. Rescale it."});
  }
  if (xExtent.length() > 0 && xExtent.length() < 1e-280) {
    fail(ErrorCode::invalidData,
         {"The range of x, ", xExtent.length(), ", is too narrow to compute with. Rescale it."});
  }
  weightRatio = static_cast<double>(rows);
  if (!w.empty()) scaleWeights();
  chooseResponse();
}

void Sample::applyOptionalColumns() {
  const auto& [trials, cluster, effects] = optional;
  hasTrials = !trials.empty();
  hasClusters = !cluster.empty();
  hasLabels = !effects.empty();
  if (hasTrials && w.empty()) {
    w = Column(rows, 1.0);
    weightType = WeightType::frequency;
  }
  for (std::size_t row = 0; row < trials.size(); ++row) {
    checkRow(row, x[row], y[row], w[row]);
    checkFinite("trials", row, trials[row]);
    if (trials[row] < 0)
      failRow(row, {"trials at row ", row, " is ", trials[row], "; it must not be negative."});
    if (y[row] < 0 || y[row] > trials[row]) {
      failRow(row,
              {"y at row ", row, " is ", y[row], ", but must be from 0 to its trials, ", trials[row], "."});
    }
    if (trials[row] != 0) y[row] /= trials[row];
    w[row] *= trials[row];
  }
  dropUnlabelled("cluster", cluster);
  dropUnlabelled("effects", effects);
}

void Sample::dropUnlabelled(const char* name, Values labels) {
  for (std::size_t row = 0; row < labels.size(); ++row) {
    checkFinite(name, row, labels[row]);
    if (std::isnan(labels[row])) y[row] = notANumber;
  }
}

void Sample::dropMissingRows() {
  inputRow = Indices(inputRows);
  xExtent = yExtent = {};
  rows = 0;
  for (std::size_t i = 0; i < inputRows; ++i) {
    const double weight = w.empty() ? 1 : w[i];
    if (isMissingRow(i, x[i], y[i], weight)) {
      leftOut.emplace_back(i, x[i]);
      continue;
    }
    if (weight > 0) {
      xExtent.include(x[i]);
      yExtent.include(y[i]);
    }
    x[rows] = x[i];
    y[rows] = y[i];
    if (!w.empty()) w[rows] = weight;
    inputRow[rows++] = i;
  }
  x.truncate(rows);
  y.truncate(rows);
  if (!w.empty()) w.truncate(rows);
  inputRow.truncate(rows);
  if (rows == inputRows) inputRow = {};
}

void Sample::scaleWeights() {
  const double maxWeight = extentOf(w).max;
  double total = 0;
  double minShare = 1;
  double positive = 0;
  for (const double weight : w) {
    const double share = weight / maxWeight;
    total += share;
    minShare = share > 0 && share < minShare ? share : minShare;
    positive += share > 0 ? 1 : 0;
  }
  weightRatio = total / minShare;

  if (weightType == WeightType::relative) {
    const double toMeanOne = positive / total;
    weightUnit = maxWeight / toMeanOne;
    for (double& weight : w) weight = weight / maxWeight * toMeanOne;
  } else if (maxWeight > 1e100) {
    fail(ErrorCode::invalidData, {"A frequency weight of ", maxWeight, " is too large to be a count."});
  }
}

void Sample::chooseResponse() {
  // The median of a few rows is cheap, is one of the values, and is not moved by a wild one.
  std::array<double, 31> few{};
  for (std::size_t k = 0; k < few.size(); ++k) few[k] = y[std::uint64_t{2 * k + 1} * rows / (2 * few.size())];
  response.centre = std::clamp(median(few), yExtent.min, yExtent.max);
  const double spread = yExtent.length();
  response.scale = spread > 0x1p-1000 ? std::ldexp(1, std::ilogb(spread)) : 1;
}

}  // namespace kernreg
