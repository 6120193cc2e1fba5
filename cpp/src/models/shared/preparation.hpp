#pragma once

#include "multivariate/data/fitted_model.hpp"
#include "multivariate/data/spread.hpp"
#include "numerics/function_ref.hpp"

// What the models do to their rows before fitting, and to locations before predicting.
namespace kernreg::models {

// Leaves out the rows of weight 0, and puts the rest in a random order that does not depend on the one in
// which they came, with weights of mean 1. Returns the weights' former mean.
double prepareRows(Dataset& data);

// Rows `first` to before `end`, or to the last.
Table sliceRows(const Table& x, std::size_t first, std::size_t end);
Dataset sliceRows(const Dataset& data, std::size_t first, std::size_t end);

inline RowIndices firstOf(RowIndices rows, std::size_t count) {
  return rows.first(std::min(count, rows.size()));
}

// For tuning by leaving rows out: the rows, which come in random order, or the means of their units likewise.
Dataset rowsToTuneOn(Dataset data);

// Asks `answer` for a value at each complete location, `blockRows` at a time. The others get NaN.
Column answerInBlocks(const Table& locations, std::span<const std::string> names, std::size_t blockRows,
                      FunctionRef<Column(Table block)> answer);

}  // namespace kernreg::models
