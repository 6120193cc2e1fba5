#pragma once

#include <optional>

#include "multivariate/data/dataset.hpp"

// Orders that follow from what the rows hold, so that no result depends on the order in which they came. They
// go by rank and not by a hash, so a column's unit and offset do not change them.
namespace kernreg {

// By the first key, then among ties by the second, and so on.
Indices sortRows(std::span<const Values> keys);
// The same for some of the rows, which come in increasing order.
void sortRows(std::span<std::uint32_t> rows, std::span<const Values> keys);

// Calls `visit` on each range of sorted rows that are equal in all the keys.
void forEachTie(RowIndices rows, std::span<const Values> keys, FunctionRef<void(RowIndices)> visit);

std::vector<Values> keysOf(const Table& x);
// y, the columns of x and then the weights, if any. y leads so that the columns' order seldom matters.
std::vector<Values> keysOf(const Dataset& data);

// A seeded shuffle of the rows' sorted order, cut to `maxRows`. Any range of it is a random subsample.
Indices shuffledRows(std::span<const Values> keys, std::optional<std::size_t> maxRows = {});
Dataset shuffled(const Dataset& data, std::optional<std::size_t> maxRows = {});

// At most `maxRows` rows, evenly spaced in sorted order. One that `counts` as several may come as many times.
Indices systematicSample(const Dataset& data, Values counts, std::size_t maxRows);

}  // namespace kernreg
