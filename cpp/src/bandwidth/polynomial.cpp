#include "bandwidth/polynomial.hpp"

#include "numerics/ldl.hpp"

namespace kernreg {
namespace {

// Two above the order of the highest kernel, and the constant.
constexpr int maxTerms = 9;

class Polynomial {
 public:
  Polynomial(Points points, int degree) : frame_(Frame::around(points.front().x, points.back().x)) {
    std::array<Mass, 2 * maxTerms> sums{};
    for (const Point& point : points) {
      Mass term = Mass::ofRow(point.weight, point.y);
      for (int k = 0; k <= 2 * degree; ++k, term *= position(point.x)) sums[k] += term;
    }
    std::array<double, maxTerms * maxTerms> entries;
    auto matrix = [&](int row, int column) -> double& { return entries[row * maxTerms + column]; };
    Terms minPivot;
    for (int row = 0; row <= degree; ++row) {
      for (int column = 0; column <= row; ++column) matrix(row, column) = sums[row + column].weight();
      minPivot[row] = rankTolerance * sums[2 * row].weight();
      coefficients_[row] = sums[row].weightedY();
    }
    terms_ = factorLdl(matrix, degree + 1, minPivot);
    solveLdl(matrix, terms_, coefficients_);
  }

  int terms() const { return terms_; }

  double at(double x, int derivative) const {
    double sum = 0;
    for (int k = terms_ - 1; k >= derivative; --k) {
      double term = coefficients_[k];
      for (int step = 0; step < derivative; ++step) term *= (k - step) * frame_.perUnit();
      sum = sum * position(x) + term;
    }
    return sum;
  }

 private:
  using Terms = std::array<double, maxTerms>;

  double position(double x) const { return (x - frame_.centre) * frame_.perUnit(); }

  Frame frame_;
  Terms coefficients_;
  int terms_;
};

}  // namespace

void addPolynomial(PolynomialSums& sums, Points points, int degree, std::array<int, 2> derivatives) {
  const Polynomial fit(points, degree);
  sums.terms += fit.terms();
  for (const Point& point : points) {
    sums.squares += point.scatter + point.weight * square(point.y - fit.at(point.x, 0));
    sums.products += point.weight * fit.at(point.x, derivatives[0]) * fit.at(point.x, derivatives[1]);
  }
}

}  // namespace kernreg
