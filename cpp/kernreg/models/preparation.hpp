#pragma once

#include "kernreg/multivariate/dataset.hpp"
#include "kernreg/support/function_ref.hpp"

// What the models do to their rows before fitting, and to locations before predicting.
namespace kernreg::models {

// A column's weighted mean, and its standard deviation with divisor Σw.
struct Moments {
  double mean = 0;
  double spread = 0;

  // 0 for a constant column, which then drops out of every distance.
  double perSpread() const { return spread > 0 ? 1 / spread : 0; }
  double standardise(double value) const { return spread > 0 ? (value - mean) / spread : 0; }
};

Moments momentsOf(Values values, Values weights = {});
// Standardises in place, and returns the moments that were removed.
Moments standardise(std::span<double> values, Values weights = {});
// The same for each column, unweighted.
std::vector<Moments> standardise(Table& x);
void standardiseBy(Table& x, std::span<const Moments> moments);

// Leaves out the rows of weight 0, and gives the rest a weight column of mean 1. Returns their former mean.
double normaliseWeights(Dataset& data);

// A warning for each constant column.
std::vector<std::string> noteConstants(const Dataset& data);

// Rows `first` to before `end`, or to the last.
Table sliceRows(const Table& x, std::size_t first, std::size_t end);
Dataset sliceRows(const Dataset& data, std::size_t first, std::size_t end);
Table takeColumns(const Table& x, std::span<const int> columns);

// At most `most` rows in a seeded random order, on which to tune by leaving rows out. If tied rows are mere
// copies only one is kept, since a copy predicts its twin perfectly.
Dataset tuningRows(const Dataset& data, std::size_t most);

// Asks `answer` for a value at each complete location, `blockRows` at a time. The others get NaN.
Column answerInBlocks(const Table& locations, std::span<const std::string> names, std::size_t blockRows,
                      FunctionRef<Column(Table block)> answer);

}  // namespace kernreg::models
