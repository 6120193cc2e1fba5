#include "multivariate/linear/normal_system.hpp"

#include <cmath>

#include "multivariate/linear/linear_algebra.hpp"

namespace kernreg {
namespace {

// Sums over many rows, and many terms, lose more digits than those of a local fit.
constexpr double aliasedShare = 1e-11;

}  // namespace

NormalSystem::NormalSystem(Table crossProducts, Values minPivots) : factor_(std::move(crossProducts)) {
  for (int k = 0; k < size(); ++k) {
    const std::span<double> above = factor_.column(k).first(k);
    substituteForward(above);
    const double pivot = factor_(k, k) - dot(above, above);
    const double minPivot = std::max(aliasedShare * factor_(k, k), minPivots.empty() ? 0 : minPivots[k]);
    factor_(k, k) = pivot > minPivot ? std::sqrt(pivot) : 0;
  }
}

int NormalSystem::rank() const {
  int kept = 0;
  for (int k = 0; k < size(); ++k) kept += !isAliased(k);
  return kept;
}

void NormalSystem::substituteForward(std::span<double> b) const {
  for (int k = 0; k < std::ssize(b); ++k)
    b[k] = isAliased(k) ? 0 : (b[k] - dot(factor_.column(k).first(k), b.first(k))) / factor_(k, k);
}

Column NormalSystem::solve(Values b) const {
  Column solution(b);
  substituteForward(solution);
  for (int k = size() - 1; k >= 0; --k) {
    solution[k] = isAliased(k) ? 0 : solution[k] / factor_(k, k);
    addMultiple(std::span(solution).first(k), -solution[k], factor_.column(k).first(k));
  }
  return solution;
}

double NormalSystem::inverseForm(Values b) const {
  Column whitened(b);
  substituteForward(whitened);
  return dot(whitened, whitened);
}

Table NormalSystem::inverse() const {
  Table result(size(), size(), 0);
  for (int k = 0; k < size(); ++k) {
    result(k, k) = 1;
    std::ranges::copy(solve(result.column(k)), result.column(k).begin());
  }
  return result;
}

}  // namespace kernreg
