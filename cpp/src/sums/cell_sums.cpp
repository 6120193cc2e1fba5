#include "sums/cell_sums.hpp"

namespace kernreg {
namespace {

int unrolledOrder(int order) {
  if (order == 7) return 8;
  return std::max(order, 5);
}

}  // namespace

CellSums::CellSums(std::span<const Frame> frames, int order) : order_(unrolledOrder(order)) {
  resize(frames.size());
  for (std::size_t cell = 0; cell < frames.size(); ++cell) clear(cell, frames[cell]);
}

void CellSums::resize(std::size_t cells) {
  places_.resize(cells);
  moments_.resize(cells * order_);
}

void CellSums::clear(std::size_t cell, Frame frame) {
  places_[cell] = {splat(infinity), frame.centre, frame.perUnit()};
  std::fill_n(&moments_[cell * order_], order_, Mass{});
}

void CellSums::add(std::size_t cell, Extent extent, std::span<const Mass> moments) {
  places_[cell].minima = laneMin(places_[cell].minima, Double2{extent.min, -extent.max});
  for (std::size_t k = 0; k < moments.size(); ++k) moments_[cell * order_ + k] += moments[k];
}

template <int Order>
void CellSums::addRows(LocatedRows rows, Response response) {
  const int order = Order > 0 ? Order : order_;
  Place* const places = places_.data();
  Mass* const allMoments = moments_.data();
  const Double2 perY{0, 1 / response.scale};
  for (std::size_t i = 0; i < rows.count; ++i) {
    Mass term(Double2{1, 0} + (splat(rows.y[i]) - response.centre) * perY);
    if (rows.w != nullptr) {
      if (rows.w[i] == 0) continue;
      term *= rows.w[i];
    }
    Place& place = places[rows.cells[i]];
    Mass* const moments = &allMoments[rows.cells[i] * order];
    const Double2 x = splat(rows.x[i]);
    const Double2 t = (x - place.centre) * place.perUnit;
    place.minima = laneMin(place.minima, x * Double2{1, -1});
#pragma GCC unroll 12
    for (int k = 0; k < order; ++k) {
      moments[k] += term;
      term *= t;
    }
  }
}

void CellSums::add(const LocatedRows& rows, Response response) {
  auto add = &CellSums::addRows<0>;
  if (order_ == 5) add = &CellSums::addRows<5>;
  if (order_ == 6) add = &CellSums::addRows<6>;
  if (order_ == 8) add = &CellSums::addRows<8>;
  if (order_ == 12) add = &CellSums::addRows<12>;
  (this->*add)(rows, response);
}

}  // namespace kernreg
