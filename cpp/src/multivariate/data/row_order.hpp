#pragma once

#include "multivariate/data/dataset.hpp"
#include "numerics/sort.hpp"

// Orders that follow from what the rows hold, so that no result depends on the order in which they came. They
// go by rank and not by a hash, so a column's unit and offset do not change them.
namespace kernreg {

// By the first key, then among ties by the second, and so on.
Indices sortRows(std::span<const Values> keys);

// Calls `visit` on each run of sorted rows that are equal in all the keys.
void forEachTie(RowIndices rows, std::span<const Values> keys, FunctionRef<void(RowIndices)> visit);

// y, the columns of x and then the weights, if any. y leads so that the columns' order seldom matters.
std::vector<Values> keysOf(const Dataset& data);

// At most `most` rows, in a seeded shuffle of their sorted order. Any run of them is a random subsample.
Dataset shuffled(const Dataset& data, std::size_t most = SIZE_MAX);

// At most `most` rows, evenly spaced in sorted order. One that `counts` as several may come as many times.
Indices pollRows(const Dataset& data, Values counts, std::size_t most);

}  // namespace kernreg
