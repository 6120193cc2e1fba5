#include "models/additive/concurvity.hpp"

#include <cmath>

#include "models/shared/least_squares.hpp"
#include "models/shared/linear_algebra.hpp"
#include "numerics/error.hpp"
#include "numerics/numbers.hpp"

namespace kernreg::models {
namespace {

constexpr std::size_t maxRows = 4000;
constexpr int highestPower = 5;
// Added to the correlations' diagonal, so that a copied column gives a vast variance and not a failure.
constexpr double ridge = 1e-9;

Table inverseOf(Table matrix) {
  for (int k = 0; k < matrix.columns(); ++k) matrix(k, k) += ridge;
  if (!factorCholesky(matrix)) fail(ErrorCode::invalidData, {"The columns' correlations are not finite."});
  return inverseFromCholesky(matrix);
}

Table diagonalBlock(const Table& matrix, int first, int size) {
  Table block(size, size);
  for (int j = 0; j < size; ++j)
    std::ranges::copy(matrix.column(first + j).subspan(first, size), block.column(j).begin());
  return block;
}

}  // namespace

std::vector<double> Concurvity::Basis::at(double x) const {
  std::vector<double> values(powers.size());
  for (int k = 0; k < std::ssize(powers); ++k)
    values[k] = powers[k].standardise(integerPower(column.standardise(x), k + 1));
  return values;
}

Concurvity::Concurvity(const Table& x, Values weights, Values dfs)
    : bases_(x.columns()), rows_(static_cast<double>(x.rows())) {
  const Indices sampled = rowRange(0, std::min(x.rows(), maxRows));
  Column normalised = take(weights, sampled);
  const double total = momentsOf(normalised).mean * static_cast<double>(normalised.size());
  for (double& share : normalised) share /= total;

  int size = 0;
  for (int j = 0; j < x.columns(); ++j) {
    bases_[j].powers.resize(std::clamp(static_cast<int>(std::ceil(dfs[j])), 1, highestPower));
    size += static_cast<int>(bases_[j].powers.size());
  }
  Table design(sampled.size(), size);
  for (int j = 0, next = 0; j < x.columns(); ++j) {
    Column values = take(x.column(j), sampled);
    bases_[j].column = standardise(values, normalised);
    for (int k = 0; k < std::ssize(bases_[j].powers); ++k, ++next) {
      for (std::size_t i = 0; i < values.size(); ++i) design(i, next) = integerPower(values[i], k + 1);
      bases_[j].powers[k] = standardise(design.column(next), normalised);
    }
  }

  const Table correlations = weightedCrossProducts(design, normalised);
  const Table together = inverseOf(correlations.copy());
  int first = 0;
  for (Basis& basis : bases_) {
    const int count = static_cast<int>(basis.powers.size());
    const Table own = diagonalBlock(correlations, first, count);
    const Table alone = inverseOf(own.copy());
    basis.excess = diagonalBlock(together, first, count);
    for (int k = 0; k < count; ++k) addMultiple(basis.excess.column(k), -1, alone.column(k));
    for (int k = 0; k < count; ++k) basis.inflation += dot(basis.excess.column(k), own.column(k)) / count;
    first += count;
  }
}

double Concurvity::excess(int term, double x) const {
  const std::vector<double> values = bases_[term].at(x);
  double sum = 0;
  for (int k = 0; k < std::ssize(values); ++k) sum += values[k] * dot(bases_[term].excess.column(k), values);
  return std::max(0.0, sum) / rows_;
}

}  // namespace kernreg::models
