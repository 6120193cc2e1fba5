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
    Pair* record = &records[rows.cells[i] * (count + 2)];
    const Pair x = both(rows.x[i]);
    const auto* frame = reinterpret_cast<const double*>(&record[1]);
    const Pair t = (x - frame[0]) * frame[1];
    record[0] = lesser(record[0], x * Pair{1, -1});
    for (int k = 0; k < count; ++k) {
      record[k + 2] += term;
      term *= t;
    }
  }
}

int unrolledOrder(int order) {
  if (order == 7) return 8;
  return std::max(order, 5);
}

}  // namespace

CellSums::CellSums(std::span<const Frame> frames, int order)
    : order_(unrolledOrder(order)), records_(frames.size() * stride()) {
  for (std::size_t cell = 0; cell < frames.size(); ++cell) clear(cell, frames[cell]);
}

void CellSums::clear(std::size_t cell, Frame frame) {
  Pair* record = &records_[cell * stride()];
  record[0] = both(infinity);
  record[1] = Pair{frame.centre, frame.perUnit()};
  std::fill_n(record + 2, order_, Pair{});
}

void CellSums::add(std::size_t cell, Extent extent, std::span<const Pair> moments) {
  Pair* record = &records_[cell * stride()];
  record[0] = lesser(record[0], Pair{extent.least, -extent.greatest});
  for (std::size_t k = 0; k < moments.size(); ++k) record[k + 2] += moments[k];
}

void CellSums::add(const LocatedRows& rows, Response response) {
  auto* add = addRows<0>;
  if (order_ == 5) add = addRows<5>;
  if (order_ == 6) add = addRows<6>;
  if (order_ == 8) add = addRows<8>;
  if (order_ == 12) add = addRows<12>;
  add(records_.data(), order_, rows, response);
}

}  // namespace kernreg
