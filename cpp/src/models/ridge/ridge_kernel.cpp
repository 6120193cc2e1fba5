#include "models/ridge/ridge_kernel.hpp"

#include <cmath>

#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/simd.hpp"

namespace kernreg::models {
namespace {

using Kind = RidgeKernelKind;

// Calls `job` with the kernel's term, so that each gets a loop of its own.
template <class Job>
void withTerm(const RidgeKernel& kernel, const Job& job) {
  switch (kernel.kind) {
    case Kind::rbf:
    case Kind::matern:
      return job([](Double2 a, Double2 b) { return square(a - b); });
    case Kind::laplacian:
      return job([](Double2 a, Double2 b) { return laneAbs(a - b); });
    case Kind::polynomial:
    case Kind::linear:
      return job([](Double2 a, Double2 b) { return a * b; });
  }
}

// exp(−z), but 0 where it is far below rounding: subnormal products would slow a factorisation to a crawl.
Double2 decay(Double2 z) {
  constexpr double negligible = 70;
  return z > negligible ? Double2{} : exponential(-laneMin(z, splat(negligible)));
}

struct Profile {
  Double2 value;
  Double2 slope;
};

Profile matern(double nu, Double2 s) {
  const Double2 r = laneMin(Double2{std::sqrt(2 * nu * s[0]), std::sqrt(2 * nu * s[1])}, splat(1e100));
  const Double2 e = decay(r);
  if (nu == 0.5) return {e, r > 0 ? -e / (2 * r) : Double2{}};
  if (nu == 1.5) return {(1 + r) * e, -1.5 * e};
  return {(1 + r + r * r / 3) * e, -5.0 / 6 * (1 + r) * e};
}

Profile profile(const RidgeKernel& kernel, Double2 s) {
  switch (kernel.kind) {
    case Kind::rbf:
    case Kind::laplacian: {
      const Double2 e = decay(s);
      return {e, -e};
    }
    case Kind::matern:
      return matern(kernel.nu, s);
    case Kind::polynomial: {
      const Double2 lower = integerPower(s + kernel.coef0, kernel.degree - 1);
      return {lower * (s + kernel.coef0), static_cast<double>(kernel.degree) * lower};
    }
    case Kind::linear:
      return {s, splat(1)};
  }
  __builtin_unreachable();
}

// k between one row of `others` and the rows of `x` from `first` to before `end`. `slopes` may be null.
void fillColumn(const RidgeKernel& kernel, const Table& x, std::size_t first, std::size_t end,
                const Table& others, std::size_t other, double* values, double* slopes) {
  const std::size_t paired = first + (end - first) / 2 * 2;
  std::fill(values + first, values + end, 0.0);
  withTerm(kernel, [&](auto term) {
    for (int j = 0; j < x.columns(); ++j) {
      const double* column = x.column(j).data();
      const Double2 at = splat(others(other, j));
      const double gamma = kernel.gammas[j];
      for (std::size_t i = first; i < paired; i += 2)
        store2(values + i, load2(values + i) + gamma * term(load2(column + i), at));
      if (paired < end) values[paired] += gamma * term(splat(column[paired]), at)[0];
    }
  });
  for (std::size_t i = first; i < end; i += 2) {
    const std::size_t next = std::min(i + 1, end - 1);
    const Profile k = profile(kernel, Double2{values[i], values[next]});
    values[i] = k.value[0];
    values[next] = k.value[1];
    if (slopes == nullptr) continue;
    slopes[i] = k.slope[0];
    slopes[next] = k.slope[1];
  }
}

}  // namespace

Table RidgeKernel::between(const Table& x, const Table& others) const {
  Table result(x.rows(), static_cast<int>(others.rows()));
  for (int i = 0; i < result.columns(); ++i)
    fillColumn(*this, x, 0, x.rows(), others, i, result.column(i).data(), nullptr);
  return result;
}

Table RidgeKernel::among(const Table& x, Table* slopes) const {
  const int size = static_cast<int>(x.rows());
  Table result(size, size, 0);
  if (slopes != nullptr) *slopes = Table(size, size);
  for (int i = 0; i < size; ++i) {
    fillColumn(*this, x, i, size, x, i, result.column(i).data(),
               slopes != nullptr ? slopes->column(i).data() : nullptr);
  }
  return result;
}

Column RidgeKernel::diagonal(const Table& x) const {
  Column result(x.rows());
  for (std::size_t i = 0; i < x.rows(); ++i) fillColumn(*this, x, i, i + 1, x, i, result.data(), nullptr);
  return result;
}

void RidgeKernel::sumTerms(const Table& x, const Table& factors, std::span<double> sums) const {
  std::ranges::fill(sums, 0.0);
  withTerm(*this, [&](auto term) {
    for (int other = 0; other < factors.columns(); ++other) {
      const Values factor = factors.column(other);
      for (int j = 0; j < x.columns(); ++j) {
        const Values column = x.column(j);
        const Double2 at = splat(column[other]);
        Double2 sum{};
        std::size_t i = other;
        for (; i + 1 < column.size(); i += 2) sum += load2(&factor[i]) * term(load2(&column[i]), at);
        if (i < column.size()) sum[0] += factor[i] * term(splat(column[i]), at)[0];
        sums[j] += gammas[j] * laneSum(sum);
      }
    }
  });
}

}  // namespace kernreg::models
