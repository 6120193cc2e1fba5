#pragma once

#include "bindings/common/arrays.hpp"
#include "multivariate/data/dataset.hpp"

namespace kernreg::bindings {

// Float64Array[], of equal lengths.
using Columns = Typed<struct ColumnsTag>;
// { names, x, y, weights? }, as read by web/src/multivariate/design.ts.
using Data = Typed<struct DataTag>;

Table toTable(const Columns& columns);
Columns toColumns(const Table& table);

// The usable rows.
Dataset toDataset(const Data& data);

}  // namespace kernreg::bindings
