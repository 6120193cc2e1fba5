#include "bandwidth/polynomial.hpp"

#include "sums/polynomial.hpp"

namespace kernreg {
namespace {

// Two above the order of the highest kernel, and the constant.
constexpr int maxTerms = 9;
using Equations = PolynomialEquations<maxTerms>;

}  // namespace

void addPolynomial(PolynomialSums& sums, Points points, int degree, std::array<int, 2> derivatives) {
  const Frame frame = Frame::around(points.front().x, points.back().x);
  const auto position = [&](const Point& point) { return (point.x - frame.centre) * frame.perUnit(); };
  std::array<Mass, 2 * maxTerms> moments{};
  for (const Point& point : points) {
    Mass term = Mass::ofRow(point.weight, point.y);
    for (int k = 0; k <= 2 * degree; ++k, term *= position(point)) moments[k] += term;
  }

  Equations::Coefficients minPivot{};
  for (int k = 0; k <= degree; ++k) minPivot[k] = rankTolerance * moments[2 * k].weight();
  Equations equations;
  const int terms = equations.factor(moments.data(), degree + 1, minPivot);
  Equations::Coefficients coefficients;
  equations.solve(moments.data(), terms, coefficients);

  sums.terms += terms;
  for (const Point& point : points) {
    const auto at = [&](int derivative) {
      return polynomialAt(std::span(coefficients).first(terms), position(point), frame.halfWidth, derivative);
    };
    sums.squares += point.scatter + point.weight * square(point.y - at(0));
    sums.products += point.weight * at(derivatives[0]) * at(derivatives[1]);
  }
}

}  // namespace kernreg
