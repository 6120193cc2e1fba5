#include "bandwidth/points.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "numerics/random.hpp"

using namespace kernreg;

namespace {

double sumOver(Points points, FunctionRef<double(const Point&)> term) {
  double sum = 0;
  for (const Point& point : points) sum += term(point);
  return sum;
}

}  // namespace

TEST_CASE("Merged points keep their rows' moments, and their residuals about any line") {
  Random random(1);
  Buffer<Point> rows(3000);
  double x = 0;
  for (Point& row : rows) {
    x += random.below(3) == 0 ? 0 : square(random.uniform()) / 1000;
    const double weight = 0.1 + random.uniform();
    row = {x, 5 * x + random.normal(), weight, 1, 0, weight, weight};
  }

  for (const double width : {0.0, 0.001, 0.03, 10.0}) {
    const Buffer<Point> merged = mergePoints(mergePoints(rows, width / 3), width);
    CHECK(merged.size() < rows.size());
    CHECK(std::ranges::adjacent_find(merged, std::greater_equal(), &Point::x) == merged.end());
    const auto checkKept = [&](FunctionRef<double(const Point&)> term) {
      CHECK(std::abs(sumOver(merged, term) / sumOver(rows, term) - 1) < 1e-10);
    };
    checkKept([](const Point& p) { return p.count; });
    checkKept([](const Point& p) { return p.designWeight; });
    checkKept([](const Point& p) { return p.weight * integerPower(p.x + 1, 3); });
    checkKept([](const Point& p) { return p.scatter + p.weight * square(p.y - 2 + 3 * p.x); });
  }
}
