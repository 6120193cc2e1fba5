#pragma once

#include <span>
#include <vector>

#include "multivariate/data/table.hpp"
#include "multivariate/fit/basis.hpp"
#include "multivariate/fit/incremental_qr.hpp"
#include "numerics/simd.hpp"

namespace kernreg::multivariate {

// M β = r for one location, where M = Σ W b bᵀ and r = Σ W b y over the basis b, which is centred there.
class NormalEquations {
 public:
  explicit NormalEquations(Basis basis);

  const Basis& basis() const { return basis_; }
  int terms() const { return static_cast<int>(basis_.size()); }

  void clear();
  // The lower triangle of M: second ≤ first.
  double& moment(int first, int second) { return moments_(first, second); }
  double& response(int term) { return responses_[term]; }

  // Returns false if there is no weight. A term that the rows cannot tell from earlier ones is left out
  // if the estimate does not depend on it; otherwise the degree drops.
  bool solve(int maxDegree);

  // Whether M is so nearly singular that rounding may have cost β several digits, or misjudged the rank.
  bool isIllConditioned() const;
  // Solves again, from weighted rows in place of the sums. They hold the terms and then y.
  void solve(const IncrementalQr& rows, int maxDegree);

  // Notes which terms these sums, taken over the whole data, cannot tell from earlier ones.
  void markAliases();

  // β, with 0 for each term left out.
  Values coefficients() const { return coefficients_; }
  void setCoefficients(Values values) { coefficients_.assign(values.begin(), values.end()); }
  // M⁻¹e₀: a row's smoother weight is W bᵀ M⁻¹e₀.
  Values influence() const { return influence_; }
  bool isKept(int term) const;
  bool droppedDegree() const { return droppedDegree_; }
  // The minimum weighted sum of squares that any term has left beside the earlier ones; 0 if one is left out.
  double minPivot() const;
  // That of one term; 0 if it is left out.
  double pivot(int term) const;

  // bᵀ M⁻¹ b for two rows' terms.
  Double2 inverseForm(std::span<const Double2> b);

 private:
  void solveByFactor(int maxDegree, const IncrementalQr* rows);
  int factorKept(const IncrementalQr* rows);
  void substituteBack(int size);
  bool holdsAtLocation(int position);

  Basis basis_;
  Table moments_;
  std::vector<double> responses_;

  std::vector<int> kept_;
  Table factor_;
  bool droppedDegree_ = false;
  bool lostTerm_ = false;  // other than an aliased one
  IncrementalQr keptQr_;
  std::vector<double> coefficients_;
  std::vector<double> influence_;
  std::vector<double> scratch_;
  std::vector<Double2> laneScratch_;
};

}  // namespace kernreg::multivariate
