#pragma once

namespace kernreg::noise {

// A sum of squares and its degrees of freedom.
struct SumOfSquares {
  double ss = 0;
  double df = 0;

  double variance() const { return df > 0 && ss > 0 ? ss / df : 0; }

  SumOfSquares& operator+=(SumOfSquares other) {
    ss += other.ss;
    df += other.df;
    return *this;
  }
  friend SumOfSquares operator+(SumOfSquares a, SumOfSquares b) { return a += b; }
  friend SumOfSquares operator*(double weight, SumOfSquares a) { return {weight * a.ss, weight * a.df}; }
};

}  // namespace kernreg::noise
