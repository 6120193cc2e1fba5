#include "multivariate/fit/incremental_qr.hpp"

#include <algorithm>
#include <numeric>

#include "numerics/simd.hpp"

namespace kernreg::multivariate {
namespace {

// Rows are reduced all at once if they fit, so that tied ones are rounded alike. Otherwise their noise would
// pass for a slope.
constexpr std::size_t maxCells = 1 << 21;

double weightedDot(Values weights, const double* a, const double* b) {
  Double2 sum{};
  for (std::size_t i = 0; i < weights.size(); i += 2) sum += load2(&weights[i]) * load2(a + i) * load2(b + i);
  return laneSum(sum);
}

}  // namespace

TriangularRows::TriangularRows(int terms) : upper_(terms, terms + 1), weights_(terms), allTerms_(terms) {
  std::iota(allTerms_.begin(), allTerms_.end(), 0);
  std::fill_n(upper_.data(), terms * (terms + 1), 0);
}

void TriangularRows::start(std::size_t maxRows) {
  const int columns = upper_.columns() + 1;
  const std::size_t rows = weights_.size() + 2 + std::min(maxRows, maxCells / columns);
  if (pile_.rows() < rows) pile_ = Table(rows, columns);
  piled_ = 0;
}

void TriangularRows::add(std::span<const double* const> terms, const double* y, Values weights) {
  const int count = static_cast<int>(terms.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    if (piled_ + 1 == pile_.rows()) {
      reduce(count);
      pileUp(*this, allTerms_);
    }
    for (int j = 0; j < count; ++j) pile_(piled_, j) = terms[j][i];
    pile_(piled_, count) = y[i];
    pile_(piled_++, count + 1) = weights[i];
  }
}

void TriangularRows::finish() {
  reduce(static_cast<int>(allTerms_.size()));
}

void TriangularRows::select(const TriangularRows& all, std::span<const int> terms) {
  start(0);
  pileUp(all, terms);
  reduce(static_cast<int>(terms.size()));
}

void TriangularRows::pileUp(const TriangularRows& triangle, std::span<const int> terms) {
  const auto place = [&](Values from, int column) { std::ranges::copy(from, pile_.column(column).begin()); };
  for (int j = 0; j < std::ssize(terms); ++j) place(triangle.upper_.column(terms[j]), j);
  place(triangle.upper_.column(upper_.columns() - 1), static_cast<int>(terms.size()));
  place(triangle.weights_, pile_.columns() - 1);
  piled_ = weights_.size();
}

void TriangularRows::reduce(int terms) {
  for (int j = 0; j < pile_.columns(); ++j) pile_(piled_, j) = 0;
  const std::size_t rows = piled_ + piled_ % 2;
  const Values weights = pile_.column(pile_.columns() - 1).first(rows);
  for (int k = 0; k < terms; ++k) {
    const double* pivot = pile_.column(k).data();
    weights_[k] = weightedDot(weights, pivot, pivot);
    upper_(k, k) = 1;
    for (int j = k + 1; j <= terms; ++j) {
      double* later = pile_.column(j).data();
      const double share = upper_(k, j) =
          weights_[k] > 0 ? weightedDot(weights, pivot, later) / weights_[k] : 0;
      for (std::size_t i = 0; i < rows; i += 2)
        store2(later + i, load2(later + i) - share * load2(pivot + i));
    }
  }
}

}  // namespace kernreg::multivariate
