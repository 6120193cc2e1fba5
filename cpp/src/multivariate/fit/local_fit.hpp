#pragma once

#include <array>
#include <optional>

#include "multivariate/fit/normal_equations.hpp"
#include "multivariate/neighbours/neighbourhood.hpp"
#include "numerics/function_ref.hpp"

namespace kernreg::multivariate {

// Rows are taken this many at a time, so that their terms stay in the fastest cache.
inline constexpr std::size_t blockSize = 256;
using BlockColumn = std::array<double, blockSize>;

// Some of a neighbourhood's rows, an even number, with the value of each term of the basis.
struct Block {
  std::size_t first = 0;
  std::size_t size = 0;
  std::span<const double* const> terms;
  const double* y = nullptr;
  const double* weights = nullptr;

  // The polynomial with these coefficients, at each row.
  void evaluate(Values coefficients, BlockColumn& out) const;
};

// Σ aᵢ bᵢ cᵢ over an even number of rows.
double sumProducts(const double* a, const double* b, const double* c, std::size_t size);

// A polynomial fitted to a neighbourhood.
class LocalFit {
 public:
  LocalFit(const Neighbourhood& rows, Basis basis);

  // Points a block at weights and responses of the caller's own.
  using Rewrite = FunctionRef<void(Block&)>;

  // By weighted least squares. Returns false if the neighbourhood holds no weight.
  bool solve(std::optional<int> maxDegree = {});
  // The same in two steps, which must be given the same `rewrite`.
  void sum(Rewrite rewrite);
  bool solveSummed(Rewrite rewrite, int maxDegree);
  // The weighted mean of y, after `solve`.
  double mean() const { return mean_; }
  // Whether the rows in a Gaussian's tail may matter: a term has little spread, or the fit
  // extrapolates.
  bool dependsOnTailRows();

  void forEachBlock(FunctionRef<void(const Block&)> visit);

  const Neighbourhood& rows() const { return rows_; }
  NormalEquations& equations() { return equations_; }

 private:
  void add(const Block& block);
  void addScatter();

  const Neighbourhood& rows_;
  NormalEquations equations_;
  Table products_;  // the constant and the terms above degree 1, for one block
  std::vector<const double*> terms_;
  IncrementalQr qr_;
  std::vector<double> termScales_;
  std::vector<Double2> scatter_;
  double mean_ = 0;
};

}  // namespace kernreg::multivariate
