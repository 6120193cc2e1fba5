#include "models/ridge/ridge_loss.hpp"

#include <cmath>

#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::models {
namespace {

// Linear columns join the kernel with this much prior variance. It leaves them all but unpenalised, yet
// bears a set of rows in which one of them is constant.
constexpr double vagueVariance = 1e3;

// The residuals e = G_gg⁻¹ c of the rows from `first` to before `end` when all of them are left out, and
// v = G_gg⁻¹ w e. False if rounding has spoilt that block of G.
bool leaveOut(const Table& inverse, Values c, Values weights, int first, int end, std::span<double> e,
              std::span<double> v) {
  if (end == first + 1) {
    e[first] = c[first] / inverse(first, first);
    v[first] = weights[first] * e[first] / inverse(first, first);
    return true;
  }
  const int size = end - first;
  Table block(size, size);
  for (int j = 0; j < size; ++j)
    std::ranges::copy(inverse.column(first + j).subspan(first, size), &block(0, j));
  if (!factorCholesky(block)) return false;
  Table solved = asColumn(c.subspan(first, size));
  for (const std::span<double> result : {e, v}) {
    solveLower(block, solved);
    solveUpper(block, solved);
    std::ranges::copy(solved.column(0), &result[first]);
    for (int i = 0; i < size; ++i) solved(i, 0) *= weights[first + i];
  }
  return true;
}

// Where each group of rows that are left out together begins, and where the last ends.
std::vector<int> groupStarts(const Dataset& data) {
  std::vector<int> starts;
  for (int i = 0; i < static_cast<int>(data.size()); ++i) {
    if (i == 0 || data.clusters.empty() || data.clusters[i] != data.clusters[i - 1]) starts.push_back(i);
  }
  starts.push_back(static_cast<int>(data.size()));
  return starts;
}

// Adds Σ (p qᵀ + q pᵀ) over the groups to a lower triangle, where p = G v and q = G e over the group's rows.
void addGroupProducts(Table& sum, Table inverse, std::span<const int> starts, Values e, Values v) {
  const int groups = static_cast<int>(starts.size()) - 1;
  if (groups == inverse.columns()) {
    for (int j = 0; j < groups; ++j) {
      const double root = std::sqrt(v[j] * e[j]);
      for (double& entry : inverse.column(j)) entry *= root;
    }
    return addOuterProducts(sum, inverse, 2);
  }
  Table p(inverse.rows(), groups, 0);
  Table q(inverse.rows(), groups, 0);
  for (int group = 0; group < groups; ++group) {
    for (int i = starts[group]; i < starts[group + 1]; ++i) {
      addMultiple(p.column(group), v[i], inverse.column(i));
      addMultiple(q.column(group), e[i], inverse.column(i));
    }
  }
  const Table products = product(p, transposed(q));
  for (int j = 0; j < sum.columns(); ++j) {
    for (int i = j; i < sum.columns(); ++i) sum(i, j) += products(i, j) + products(j, i);
  }
}

}  // namespace

// With G = (K + α/w)⁻¹ and c = G y, a change dK moves the loss by Σ Mᵢⱼ dKᵢⱼ, where u = G v and
// M = Σ (p qᵀ + q pᵀ) − u cᵀ − c uᵀ.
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
  const std::vector<int> starts = groupStarts(rows.data);
  Column residuals(size);
  Column scaledResiduals(size);
  for (std::size_t group = 0; group + 1 < starts.size(); ++group) {
    if (!leaveOut(inverse, c.column(0), weights, starts[group], starts[group + 1], residuals,
                  scaledResiduals))
      return infinity;
  }
  double loss = 0;
  for (int i = 0; i < size; ++i) loss += weights[i] * square(residuals[i]);
  if (gradient.empty()) return loss;

  const Table u = product(inverse, asColumn(scaledResiduals));
  for (int j = 0; j < size; ++j) {
    for (int i = j; i < size; ++i) system(i, j) = -u(i, 0) * c(j, 0) - c(i, 0) * u(j, 0);
  }
  addGroupProducts(system, std::move(inverse), starts, residuals, scaledResiduals);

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
