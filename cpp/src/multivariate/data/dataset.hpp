#pragma once

#include <string>
#include <vector>

#include "multivariate/data/table.hpp"

namespace kernreg {

// What every model of several predictors is fitted to.
struct Dataset {
  std::vector<std::string> names;  // of the columns of x, for messages
  Table x;
  Column y;
  Column weights;          // empty if all are 1
  Indices inputRows = {};  // where each row was in the caller's data; empty if none has moved
  Column clusters = {};    // rows with one label may share noise; empty if none do

  std::size_t size() const { return y.size(); }
  double weight(std::size_t row) const { return weights.empty() ? 1 : weights[row]; }

  std::size_t inputRow(std::size_t row) const { return inputRows.empty() ? row : inputRows[row]; }

  // The given rows, in the order given.
  Dataset take(RowIndices rows) const;
};

// Fails if a table of rows or locations would be too large for the copies that a model makes of it.
void checkCells(double rows, int columns);

// Leaves out each row with a NaN. Fails on an infinity, a negative weight, no row of positive weight, or a
// single cluster.
Dataset usableRows(Dataset data);

// Fails on an infinity in a table of locations. A NaN is missing, and is allowed.
void refuseInfinities(const Table& x, std::span<const std::string> names);

void dropWeightlessRows(Dataset& data);

// Scales weights to mean 1, and returns their former mean.
double normaliseToMeanOne(std::span<double> weights);

}  // namespace kernreg
