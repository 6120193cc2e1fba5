#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "data/circle.hpp"
#include "data/mass.hpp"
#include "kernreg/options.hpp"
#include "numerics/buffer.hpp"
#include "numerics/extent.hpp"
#include "numerics/sort.hpp"

namespace kernreg {

// The engine sums (y − centre)/scale, so that neither y's offset nor its unit costs accuracy.
struct Response {
  double centre = 0;
  // A power of two, so dividing by it is exact.
  double scale = 1;

  double standardise(double y) const { return (y - centre) * (1 / scale); }
  // A standardised curve's value, or one of its derivatives, in the units of y.
  double restore(double value, int derivative = 0) const {
    return value * scale + (derivative == 0 ? centre : 0);
  }
};

// Fails on an infinity or a negative weight.
void checkRow(std::size_t row, double x, double y, double weight);

// Whether a row has a NaN. It is checked too.
bool isMissingRow(std::size_t row, double x, double y, double weight);

// Columns that say more about each row. One that was not given is empty.
struct OptionalColumns {
  // y counts successes out of so many.
  Column trials;
  // Rows with one label may share noise.
  Column cluster;
  // Rows with one label share a level.
  Column effects = {};
};

// y and the weights by input row, before any scaling. A scale follows from all the rows, and would round a
// causal curve's values differently with each new one.
struct GivenValues {
  Column y;
  Column weights;
};

// What stays true of the rows however they are arranged.
struct SampleFacts {
  // Rows given, and rows with nothing missing.
  std::size_t inputRows = 0;
  std::size_t rows = 0;
  // Nothing if there are no weights.
  std::optional<WeightType> weightType;
  // With trials, y is the share of successes, and the trials multiply the weights.
  bool hasTrials = false;
  bool hasClusters = false;
  bool hasLabels = false;
  // The caller's weight that became 1.
  double weightUnit = 1;
  // Of the rows of positive weight.
  Extent xExtent;
  Extent yExtent;
  Response response;
  // Nothing if x lies on a line.
  std::optional<Circle> circle;
  // The rows that were left out: their places in the input, and their x, which may itself be missing.
  std::vector<std::pair<std::uint32_t, double>> leftOut;
  // Null unless they were asked for.
  std::shared_ptr<const GivenValues> given;
};

// The usable rows, in input order.
struct Sample : SampleFacts {
  // Leaves out rows with a NaN. Fails on infinities, negative weights, or no row of positive weight.
  // `weights` may be empty.
  Sample(Column xValues, Column yValues, Column weights = {}, WeightType type = WeightType::relative,
         OptionalColumns columns = {}, bool keepsGivenValues = false);

  Column x;
  Column y;
  // Empty if there are none. Relative weights are scaled so that the positive ones average 1.
  Column w;
  // Each row's place in the input; empty if no row was left out.
  Indices inputRow;
  // By input row.
  OptionalColumns optional;
  // The total weight over the least positive one.
  double weightRatio = 1;

 private:
  void applyOptionalColumns();
  void dropUnlabelled(const char* name, Values labels);
  void dropMissingRows();
  void scaleWeights();
  void chooseResponse();
};

}  // namespace kernreg
