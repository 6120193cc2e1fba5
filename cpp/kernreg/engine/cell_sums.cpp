#include "kernreg/engine/cell_sums.hpp"

namespace kernreg {
namespace {

// With `Order` 0, the order is the argument's, and the loop over moments is not unrolled.
template <int Order>
void addRows(Pair* records, int order, const LocatedRows& given, Response response) {
  const LocatedRows rows = given;
  const int count = Order > 0 ? Order : order;
  const Pair one{1, 0};
  const Pair perY{0, 1 / response.scale};
  for (std::size_t i = 0; i < rows.count; ++i) {
    Pair term = one + (both(rows.y[i]) - response.centre) * perY;
    if (rows.w != nullptr) {
      if (rows.w[i] == 0) continue;
      term *= rows.w[i];
    }
    Pair* record = &records[rows.cells[i] * (count + 1)];
    record[0] = lesser(record[0], both(rows.x[i]) * Pair{1, -1});
    const Pair t = both(rows.positions[i]);
    for (int k = 1; k <= count; ++k) {
      record[k] += term;
      term *= t;
    }
  }
}

}  // namespace

CellSums::CellSums(std::size_t cells, int order)
    : order_(order <= 5   ? 5
             : order == 7 ? 8
                          : order),
      records_(cells * stride(), Pair{}) {
  for (std::size_t cell = 0; cell < cells; ++cell) records_[cell * stride()] = both(infinity);
}

void CellSums::add(const LocatedRows& rows, Response response) {
  const auto add = order_ == 5    ? addRows<5>
                   : order_ == 6  ? addRows<6>
                   : order_ == 8  ? addRows<8>
                   : order_ == 12 ? addRows<12>
                                  : addRows<0>;
  add(records_.data(), order_, rows, response);
}

}  // namespace kernreg
