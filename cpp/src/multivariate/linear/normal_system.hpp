#pragma once

#include "multivariate/data/table.hpp"

namespace kernreg {

// The normal equations of a linear model, factorised. A term that follows from earlier ones is aliased: it is
// left out, and every solution has 0 for it.
class NormalSystem {
 public:
  // Takes Xᵀ W X. A term is aliased when earlier ones leave less than its `minPivots` entry of its sum of
  // squares; by default, a rounding error's share.
  explicit NormalSystem(Table crossProducts, Values minPivots = {});

  int size() const { return factor_.columns(); }
  int rank() const;
  bool isAliased(int term) const { return factor_(term, term) == 0; }

  // (Xᵀ W X)⁻¹ b, and bᵀ (Xᵀ W X)⁻¹ b.
  Column solve(Values b) const;
  double inverseForm(Values b) const;
  Table inverse() const;

 private:
  // Overwrites b with R⁻ᵀ b, over as many terms as it has.
  void substituteForward(std::span<double> b) const;

  Table factor_;  // The upper triangle is R, where Rᵀ R = Xᵀ W X.
};

}  // namespace kernreg
