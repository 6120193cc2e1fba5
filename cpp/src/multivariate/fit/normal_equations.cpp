#include "multivariate/fit/normal_equations.hpp"

#include <algorithm>
#include <numeric>

#include "numerics/ldl.hpp"

namespace kernreg::multivariate {

NormalEquations::NormalEquations(Basis basis)
    : basis_(std::move(basis)),
      moments_(terms(), terms()),
      responses_(terms()),
      factor_(terms(), terms()),
      keptQr_(terms()),
      coefficients_(terms()),
      influence_(terms()),
      scratch_(terms()),
      laneScratch_(terms()) {}

void NormalEquations::clear() {
  std::fill_n(moments_.data(), terms() * terms(), 0);
  std::ranges::fill(responses_, 0);
}

// Returns how many of the kept terms come before the first that is lost.
int NormalEquations::factorKept(const IncrementalQr* rows) {
  const int size = static_cast<int>(kept_.size());
  for (int row = 0; row < size; ++row) scratch_[row] = rankTolerance * moments_(kept_[row], kept_[row]);
  if (rows == nullptr) {
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column <= row; ++column)
        factor_(row, column) = moments_(kept_[row], kept_[column]);
    }
    return factorLdl(factor_, size, scratch_);
  }

  keptQr_.select(*rows, kept_);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < row; ++column) factor_(row, column) = keptQr_(column, row);
    factor_(row, row) = keptQr_.weight(row);
    if (!(factor_(row, row) > scratch_[row])) return row;
  }
  return size;
}

// Overwrites the start of `scratch_` with L⁻ᵀ times it.
void NormalEquations::substituteBack(int size) {
  for (int row = size - 1; row >= 0; --row) {
    for (int k = row + 1; k < size; ++k) scratch_[row] -= factor_(k, row) * scratch_[k];
  }
}

// On these rows the lost term is a combination of the earlier ones. All terms but the constant are 0 at
// the location, so the location obeys the same relation just if the constant has no part in it.
bool NormalEquations::holdsAtLocation(int position) {
  for (int k = 0; k < position; ++k) scratch_[k] = factor_(position, k);
  substituteBack(position);
  const int term = kept_[position];
  return square(scratch_[0]) * moments_(0, 0) <= rankTolerance * moments_(term, term);
}

bool NormalEquations::solve(int maxDegree) {
  if (!(moments_(0, 0) > 0 && moments_(0, 0) < infinity)) return false;
  solveByFactor(maxDegree, nullptr);
  return true;
}

void NormalEquations::solve(const IncrementalQr& rows, int maxDegree) {
  solveByFactor(maxDegree, &rows);
  const int size = static_cast<int>(kept_.size());
  for (int k = 0; k < size; ++k) scratch_[k] = keptQr_(k, size);
  substituteBack(size);
  for (int k = 0; k < size; ++k) coefficients_[kept_[k]] = scratch_[k];
}

void NormalEquations::solveByFactor(int maxDegree, const IncrementalQr* rows) {
  kept_.resize(std::ranges::upper_bound(basis_, maxDegree, {}, &Term::degree) - basis_.begin());
  std::iota(kept_.begin(), kept_.end(), 0);
  droppedDegree_ = lostTerm_ = false;

  for (int position = factorKept(rows); position < std::ssize(kept_); position = factorKept(rows)) {
    const Term& lost = basis_[kept_[position]];
    lostTerm_ |= !lost.aliased;
    if (lost.aliased || holdsAtLocation(position)) {
      kept_.erase(kept_.begin() + position);
    } else {
      std::erase_if(kept_, [&](int term) { return basis_[term].degree >= lost.degree; });
      droppedDegree_ = true;
    }
  }

  // β in one lane and M⁻¹e₀ in the other.
  const int size = static_cast<int>(kept_.size());
  for (int k = 0; k < size; ++k) laneScratch_[k] = Double2{responses_[kept_[k]], k == 0 ? 1.0 : 0.0};
  solveLdl(factor_, size, laneScratch_);
  for (int term = 0, k = 0; term < terms(); ++term) {
    const Double2 solution = k < size && kept_[k] == term ? laneScratch_[k++] : Double2{};
    coefficients_[term] = solution[0];
    influence_[term] = solution[1];
  }
}

bool NormalEquations::isIllConditioned() const {
  for (int k = 0; k < std::ssize(kept_); ++k) {
    if (factor_(k, k) < 1e-3 * moments_(kept_[k], kept_[k])) return true;
  }
  return lostTerm_;
}

void NormalEquations::markAliases() {
  kept_.resize(terms());
  std::iota(kept_.begin(), kept_.end(), 0);
  for (int position = factorKept(nullptr); position < std::ssize(kept_); position = factorKept(nullptr)) {
    basis_[kept_[position]].aliased = true;
    kept_.erase(kept_.begin() + position);
  }
}

double NormalEquations::pivot(int term) const {
  const auto position = static_cast<int>(std::ranges::lower_bound(kept_, term) - kept_.begin());
  return isKept(term) ? factor_(position, position) : 0;
}

bool NormalEquations::isKept(int term) const {
  return std::ranges::binary_search(kept_, term);
}

double NormalEquations::minPivot() const {
  if (std::ssize(kept_) < terms()) return 0;
  double smallest = infinity;
  for (int k = 0; k < terms(); ++k) smallest = std::min(smallest, factor_(k, k));
  return smallest;
}

Double2 NormalEquations::inverseForm(std::span<const Double2> b) {
  const int size = static_cast<int>(kept_.size());
  for (int k = 0; k < size; ++k) laneScratch_[k] = b[kept_[k]];
  solveLdl(factor_, size, laneScratch_);
  Double2 sum{};
  for (int k = 0; k < size; ++k) sum += b[kept_[k]] * laneScratch_[k];
  return sum;
}

}  // namespace kernreg::multivariate
