#include "kernreg/multivariate/normal_equations.hpp"

#include <algorithm>
#include <numeric>

#include "kernreg/support/ldl.hpp"

namespace kernreg::multivariate {

NormalEquations::NormalEquations(Basis basis)
    : basis_(std::move(basis)),
      moments_(terms(), terms()),
      responses_(terms()),
      factor_(terms(), terms()),
      coefficients_(terms()),
      influence_(terms()),
      scratch_(terms()),
      pairScratch_(terms()) {}

void NormalEquations::clear() {
  std::fill_n(moments_.data(), terms() * terms(), 0);
  std::ranges::fill(responses_, 0);
}

// Returns how many of the kept terms come before the first that is lost.
int NormalEquations::factorKept() {
  const int size = static_cast<int>(kept_.size());
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column <= row; ++column) factor_(row, column) = moments_(kept_[row], kept_[column]);
    scratch_[row] = rankTolerance * factor_(row, row);
  }
  return factorLdl(factor_, size, scratch_);
}

// On these rows the lost term is a combination of the earlier ones. All terms but the constant are 0 at
// the location, so the location obeys the same relation just if the constant has no part in it.
bool NormalEquations::holdsAtLocation(int position) {
  const int term = kept_[position];
  for (int k = 0; k < position; ++k) scratch_[k] = moments_(term, kept_[k]);
  solveLdl(factor_, position, scratch_);
  return square(scratch_[0]) * moments_(0, 0) <= rankTolerance * moments_(term, term);
}

bool NormalEquations::solve(int mostDegree) {
  kept_.resize(std::ranges::upper_bound(basis_, mostDegree, {}, &Term::degree) - basis_.begin());
  std::iota(kept_.begin(), kept_.end(), 0);
  droppedDegree_ = false;
  if (!(moments_(0, 0) > 0 && moments_(0, 0) < infinity)) return false;

  for (int position = factorKept(); position < std::ssize(kept_); position = factorKept()) {
    const Term& lost = basis_[kept_[position]];
    if (lost.aliased || holdsAtLocation(position)) {
      kept_.erase(kept_.begin() + position);
    } else {
      std::erase_if(kept_, [&](int term) { return basis_[term].degree >= lost.degree; });
      droppedDegree_ = true;
    }
  }

  // β in one lane and M⁻¹e₀ in the other.
  const int size = static_cast<int>(kept_.size());
  for (int k = 0; k < size; ++k) pairScratch_[k] = Pair{responses_[kept_[k]], k == 0 ? 1.0 : 0.0};
  solveLdl(factor_, size, pairScratch_);
  for (int term = 0, k = 0; term < terms(); ++term) {
    const Pair solution = k < size && kept_[k] == term ? pairScratch_[k++] : Pair{};
    coefficients_[term] = solution[0];
    influence_[term] = solution[1];
  }
  return true;
}

bool NormalEquations::isFragile() const {
  for (int k = 0; k < std::ssize(kept_); ++k) {
    if (factor_(k, k) < 1e-3 * moments_(kept_[k], kept_[k])) return true;
  }
  return false;
}

void NormalEquations::correct() {
  const int size = static_cast<int>(kept_.size());
  for (int k = 0; k < size; ++k) scratch_[k] = responses_[kept_[k]];
  solveLdl(factor_, size, scratch_);
  for (int k = 0; k < size; ++k) coefficients_[kept_[k]] += scratch_[k];
}

void NormalEquations::markAliases() {
  kept_.resize(terms());
  std::iota(kept_.begin(), kept_.end(), 0);
  for (int position = factorKept(); position < std::ssize(kept_); position = factorKept()) {
    basis_[kept_[position]].aliased = true;
    kept_.erase(kept_.begin() + position);
  }
}

bool NormalEquations::isKept(int term) const {
  return std::ranges::binary_search(kept_, term);
}

double NormalEquations::leastPivot() const {
  if (std::ssize(kept_) < terms()) return 0;
  double least = infinity;
  for (int k = 0; k < terms(); ++k) least = std::min(least, factor_(k, k));
  return least;
}

Pair NormalEquations::inverseForm(std::span<const Pair> b) {
  const int size = static_cast<int>(kept_.size());
  for (int k = 0; k < size; ++k) pairScratch_[k] = b[kept_[k]];
  solveLdl(factor_, size, pairScratch_);
  Pair sum{};
  for (int k = 0; k < size; ++k) sum += b[kept_[k]] * pairScratch_[k];
  return sum;
}

}  // namespace kernreg::multivariate
