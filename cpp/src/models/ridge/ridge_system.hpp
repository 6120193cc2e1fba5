#pragma once

#include <memory>
#include <optional>

#include "models/ridge/ridge_loss.hpp"

namespace kernreg::models {

// The factorised ridge problem for the targets T = [linear columns, y], with G = (K + α/w)⁻¹.
//
// Exactly, K + α/w = M Mᵀ. By Nyström's method K is Φ Φᵀ, where a row's features are φ = L⁻¹ k and L Lᵀ is
// the kernel among the landmarks; then Φᵀ W Φ + α I = M Mᵀ.
class RidgeSystem {
 public:
  // Exact without `landmarks`.
  RidgeSystem(const RidgeRows& rows, const RidgeKernel& kernel, double alpha,
              const std::optional<Table>& landmarks);

  // The rows about which the fit is expanded.
  const Table& centres() const { return centres_; }
  // Tᵀ G T
  const Table& crossProducts() const { return crossProducts_; }
  // The centres' coefficients in the kernel's fit to y less the linear columns times `slopes`.
  Column coefficients(Values slopes) const;

  struct Projection {
    Column explained;  // kᵀ G k, at each location
    Table targets;     // Tᵀ G k, a column for each
  };
  // `k` has a column for each location, of the kernel between it and the centres.
  Projection project(Table k) const;

 private:
  void factorExactly(const RidgeRows& rows, const RidgeKernel& kernel);
  void factorByLandmarks(const RidgeRows& rows, const RidgeKernel& kernel);
  void chooseCentres(const Table& landmarks, const RidgeKernel& kernel);
  void factor();

  double alpha_;
  Table centres_;
  std::unique_ptr<Table> landmarkFactor_;  // L
  Table factor_;                           // M
  Table whitened_;                         // M⁻¹ T, or M⁻¹ Φᵀ W T
  Table crossProducts_;
};

}  // namespace kernreg::models
