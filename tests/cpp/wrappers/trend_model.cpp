#include "wrappers/breaks/trend_model.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <vector>

#include "numerics/random.hpp"

using namespace kernreg;
using namespace kernreg::breaks;

TEST_CASE(
    "taking a shift out of the series lowers its sum of squares by the gain, and no other size does more") {
  const TrendModel model = GENERATE(TrendModel{}, TrendModel{.level = 2}, TrendModel{.slope = 300});
  Random random(1);
  std::vector<Observation> series(40);
  double x = 0;
  for (Observation& one : series) one = {x += random.uniform() / 20, random.normal(), 0.5 + random.uniform()};

  std::vector<Shift> shifts(series.size());
  const auto squaresLess = [&](std::size_t first, double size) {
    std::vector<Observation> shifted = series;
    for (std::size_t i = first; i < shifted.size(); ++i) shifted[i].y -= size;
    Innovations innovations;
    filterTrend(shifted, model, innovations, shifts);
    return innovations.squares;
  };
  for (const std::size_t first : {2, 17, 39}) {
    const double without = squaresLess(first, 0);
    const Shift shift = shifts[first];
    CHECK(squaresLess(first, shift.size) == Catch::Approx(without - shift.gain()));
    CHECK(squaresLess(first, shift.size + 1) == Catch::Approx(without - shift.gain() + shift.precision));
  }
}
