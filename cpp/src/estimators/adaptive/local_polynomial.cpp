#include "estimators/adaptive/local_polynomial.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "numerics/ldl.hpp"

namespace kernreg::adaptive {
namespace {

constexpr double squaredSupport = 19;

template <class T>
T kernel(T u) {
  return square(square(square(1 - u * u * (1 / squaredSupport))));
}

// How many of the increasing `values` lie below `limit`. It has no branch to mispredict.
int countBelow(const Column& values, double limit) {
  int first = 0;
  for (int size = static_cast<int>(values.size()); size > 1; size -= size / 2) {
    first += values[first + size / 2] < limit ? size / 2 : 0;
  }
  return first + (values[first] < limit ? 1 : 0);
}

// Σ w K(u) uᵏ and Σ w K(u) uᵏ y, for two bins at a time.
struct Sums {
  std::array<Double2, 2 * maxDegree + 1> ofWeight{};
  std::array<Double2, terms> ofY{};

  [[gnu::always_inline]] void add(Double2 u, Double2 weight, Double2 y) {
    Double2 term = weight * kernel(u);
#pragma GCC unroll 11
    for (int k = 0; k <= 2 * maxDegree; ++k) {
      ofWeight[k] += term;
      if (k < terms) ofY[k] += term * y;
      term *= u;
    }
  }
};

}  // namespace

LocalPolynomial::LocalPolynomial(const Design& design, const Axis& axis, int bin, double bandwidth,
                                 int degree)
    : design_(design),
      axis_(axis),
      bin_(bin),
      perBandwidth_(1 / (bandwidthRatio(degree) * bandwidth)),
      first_(bin),
      end_(bin + 1) {
  const Column& position = axis.position;
  const Column& weight = design.fitWeight;
  const Column& y = design.bins.y;
  if (const double period = design.bins.period; design.bins.areOnCircle()) {
    perBandwidth_ = std::max(perBandwidth_, 1 / (maxTurnSpan * period));
    const double reach = std::sqrt(squaredSupport) / perBandwidth_;
    firstTurn_ = -static_cast<int>((position[bin] + reach - position.front()) / period);
    lastTurn_ = static_cast<int>((position.back() + reach - position[bin]) / period);
  }

  Sums sums;
  for (int turn = firstTurn_; turn <= lastTurn_; ++turn) {
    const auto [centre, first, end] = arcAt(turn);
    first_ = std::min(first_, first);
    end_ = std::max(end_, end);
    int i = first;
    if ((end - first) % 2 == 1) {
      sums.add(splat((position[i] - centre) * perBandwidth_), Double2{weight[i], 0}, splat(y[i]));
      ++i;
    }
    for (; i < end; i += 2) {
      sums.add((load2(&position[i]) - centre) * perBandwidth_, load2(&weight[i]), load2(&y[i]));
    }
  }

  std::array<double, 2 * maxDegree + 1> moments;
#pragma GCC unroll 11
  for (int k = 0; k <= 2 * maxDegree; ++k) moments[k] = laneSum(sums.ofWeight[k]);
  meanSquare_ = moments[2] / moments[0];
  const double ridge = design.stiffness * ridgeRows * (design.bins.areOnCircle() ? ridgeShareOnCircle : 1);

  Polynomial minPivot;
#pragma GCC unroll 6
  for (int row = 0; row < terms; ++row) {
    for (int column = 0; column <= row; ++column) factor_(row, column) = moments[row + column];
    // The line itself is never shrunk.
    if (row >= 2) factor_(row, row) += ridge * integerPower(ridgeGrowth, row - 2);
    minPivot[row] = rankTolerance * factor_(row, row);
    coefficients_[row] = laneSum(sums.ofY[row]);
  }
  if (degree < maxDegree) minPivot[degree + 1] = infinity;
  rank_ = factorLdl(factor_, terms, minPivot);
  coefficients_ = solve(coefficients_);
}

LocalPolynomial::Arc LocalPolynomial::arcAt(int turn) const {
  const Column& position = axis_.position;
  const double centre = position[bin_] + turn * design_.bins.period;
  const double reach = std::sqrt(squaredSupport) / perBandwidth_;
  const int end = countBelow(position, centre + reach);
  return {centre, countBelow(position, centre - reach), turn == 0 ? std::max(bin_ + 1, end) : end};
}

Polynomial LocalPolynomial::solve(Polynomial sums) const {
  solveLdl(factor_, rank_, sums);
  std::fill(sums.begin() + rank_, sums.end(), 0.0);
  return sums;
}

Polynomial LocalPolynomial::contrast(int order) const {
  if (order == 0) return {1};
  // The chain rule (Faà di Bruno), with u's derivatives with respect to x.
  const auto [first, second, third] = axis_.derivatives(design_.bins.x[bin_]);
  const double u1 = first * perBandwidth_;
  const double u2 = second * perBandwidth_;
  if (order == 1) return {0, u1};
  if (order == 2) return {0, u2, 2 * u1 * u1};
  return {0, third * perBandwidth_, 6 * u1 * u2, 6 * u1 * u1 * u1};
}

double LocalPolynomial::derivative(int order) const {
  const Polynomial factors = contrast(order);
  double sum = 0;
  for (int k = 0; k <= order; ++k) sum += factors[k] * coefficients_[k];
  return sum;
}

double LocalPolynomial::leveragePerWeight() const {
  const Polynomial weights = solve({1});
  double leverage = weights[0];
  // A window that goes right round a circle meets its own centre again.
  for (int turn = 1; turn <= lastTurn_; ++turn) {
    const double u = turn * design_.bins.period * perBandwidth_;
    if (u * u < squaredSupport)
      leverage += 2 * kernel(u) * (weights[0] + u * u * (weights[2] + u * u * weights[4]));
  }
  return leverage;
}

double LocalPolynomial::spread() const {
  return std::sqrt(meanSquare_) / perBandwidth_ * axis_.stretch(design_.bins.x[bin_]);
}

void LocalPolynomial::addWeights(int order, Double2 shares, Double2* weights) const {
  const Polynomial lower = solve(contrast(order));
  const Polynomial upper = solve(contrast(order + 1));
  std::array<Double2, terms> polynomial;
  for (int k = 0; k < terms; ++k) polynomial[k] = shares * Double2{lower[k], upper[k]};

  for (int turn = firstTurn_; turn <= lastTurn_; ++turn) {
    const auto [centre, first, end] = arcAt(turn);
    for (int i = first; i < end; ++i) {
      const double u = (axis_.position[i] - centre) * perBandwidth_;
      Double2 sum = polynomial[maxDegree];
#pragma GCC unroll 5
      for (int k = maxDegree - 1; k >= 0; --k) sum = sum * u + polynomial[k];
      weights[i] += sum * (design_.fitWeight[i] * kernel(u));
    }
  }
}

}  // namespace kernreg::adaptive
