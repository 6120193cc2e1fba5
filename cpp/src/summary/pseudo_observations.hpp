#pragma once

#include <memory>

#include "estimators/prepared_sample.hpp"
#include "summary/cell_record.hpp"

namespace kernreg {

// What local fits are summed from. A Gaussian is a power series on a cell, so its moments give it exactly. A
// compact kernel's series would run on past its edge, to negative weights.
enum class LocalSource { moments, pseudoObservations };

// Rows for cells, which are in order of x and not empty. The default curve, the selectors and the
// noise see each cell as two rows that keep its weight, the first three moments of x, its least-squares line
// and the scatter about that line.
std::unique_ptr<PreparedSample> prepareCells(Buffer<CellRecord> records, CellGrid grid, WeightType weightType,
                                             LocalSource source);

}  // namespace kernreg
