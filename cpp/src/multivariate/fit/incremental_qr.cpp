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

IncrementalQr::IncrementalQr(int terms) : upper_(terms, terms + 1, 0), weights_(terms), allTerms_(terms) {
  std::iota(allTerms_.begin(), allTerms_.end(), 0);
}

void IncrementalQr::start(std::size_t maxRows) {
  const int columns = upper_.columns() + 1;
  const std::size_t rows = weights_.size() + 2 + std::min(maxRows, maxCells / columns);
  if (rows_.rows() < rows) rows_ = Table(rows, columns);
  rowCount_ = 0;
}

void IncrementalQr::add(std::span<const double* const> terms, const double* y, Values weights) {
  const int count = static_cast<int>(terms.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    if (rowCount_ + 1 == rows_.rows()) {
      reduce(count);
      loadFactor(*this, allTerms_);
    }
    for (int j = 0; j < count; ++j) rows_(rowCount_, j) = terms[j][i];
    rows_(rowCount_, count) = y[i];
    rows_(rowCount_++, count + 1) = weights[i];
  }
}

void IncrementalQr::finish() {
  reduce(static_cast<int>(allTerms_.size()));
}

void IncrementalQr::select(const IncrementalQr& all, std::span<const int> terms) {
  start(0);
  loadFactor(all, terms);
  reduce(static_cast<int>(terms.size()));
}

void IncrementalQr::loadFactor(const IncrementalQr& qr, std::span<const int> terms) {
  const auto place = [&](Values from, int column) { std::ranges::copy(from, rows_.column(column).begin()); };
  for (int j = 0; j < std::ssize(terms); ++j) place(qr.upper_.column(terms[j]), j);
  place(qr.upper_.column(upper_.columns() - 1), static_cast<int>(terms.size()));
  place(qr.weights_, rows_.columns() - 1);
  rowCount_ = weights_.size();
}

void IncrementalQr::reduce(int terms) {
  for (int j = 0; j < rows_.columns(); ++j) rows_(rowCount_, j) = 0;
  const std::size_t rows = rowCount_ + rowCount_ % 2;
  const Values weights = rows_.column(rows_.columns() - 1).first(rows);
  for (int k = 0; k < terms; ++k) {
    const double* pivot = rows_.column(k).data();
    weights_[k] = weightedDot(weights, pivot, pivot);
    upper_(k, k) = 1;
    for (int j = k + 1; j <= terms; ++j) {
      double* later = rows_.column(j).data();
      const double coefficient = upper_(k, j) =
          weights_[k] > 0 ? weightedDot(weights, pivot, later) / weights_[k] : 0;
      for (std::size_t i = 0; i < rows; i += 2)
        store2(later + i, load2(later + i) - coefficient * load2(pivot + i));
    }
  }
}

}  // namespace kernreg::multivariate
