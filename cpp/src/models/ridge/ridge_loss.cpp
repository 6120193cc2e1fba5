#include "models/ridge/ridge_loss.hpp"

#include <cmath>

#include "models/shared/linear_algebra.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::models {
namespace {

// Linear columns join the kernel with this much prior variance. It leaves them all but unpenalised, yet
// bears a set of rows in which one of them is constant.
constexpr double vagueVariance = 1e3;

}  // namespace

// With G = (K + α/w)⁻¹ and c = G y, the residual is eᵢ = cᵢ/Gᵢᵢ. A change dK moves the loss by
// Σ Mᵢⱼ dKᵢⱼ, where M = 2 G diag(w e²/Gᵢᵢ) G − u cᵀ − c uᵀ and u = G (w e/Gᵢᵢ).
double ridgeLoss(const RidgeRows& rows, const RidgeKernel& kernel, double alpha, std::span<double> gradient) {
  const Table& x = rows.data.x;
  const Values y = rows.data.y;
  const Values weights = rows.data.weights;
  const int size = static_cast<int>(y.size());
  Table slopes;
  Table system = kernel.among(x, gradient.empty() ? nullptr : &slopes);
  addOuterProducts(system, rows.linear, vagueVariance);
  for (int i = 0; i < size; ++i) system(i, i) += alpha / weights[i];
  if (!factorCholesky(system)) return infinity;
  Table inverse = inverseFromCholesky(system);

  const Table c = product(inverse, asColumn(y));
  Column scaledResiduals(size);
  Column rootDiagonal(size);
  double loss = 0;
  for (int i = 0; i < size; ++i) {
    const double residual = c(i, 0) / inverse(i, i);
    loss += weights[i] * square(residual);
    scaledResiduals[i] = weights[i] * residual / inverse(i, i);
    rootDiagonal[i] = std::sqrt(scaledResiduals[i] * residual);
  }
  if (gradient.empty()) return loss;

  const Table u = product(inverse, asColumn(scaledResiduals));
  for (int j = 0; j < size; ++j) {
    for (int i = j; i < size; ++i) system(i, j) = -u(i, 0) * c(j, 0) - c(i, 0) * u(j, 0);
    for (double& entry : inverse.column(j)) entry *= rootDiagonal[j];
  }
  addOuterProducts(system, inverse, 2);

  gradient.back() = 0;
  for (int j = 0; j < size; ++j) {
    gradient.back() += system(j, j) * alpha / weights[j];
    system(j, j) *= slopes(j, j);
    for (int i = j + 1; i < size; ++i) system(i, j) *= 2 * slopes(i, j);
  }
  kernel.sumTerms(x, system, gradient.first(x.columns()));
  return loss;
}

}  // namespace kernreg::models
