#include "multivariate/fallback/support.hpp"

#include <algorithm>

#include "multivariate/linear/linear_algebra.hpp"

namespace kernreg {
namespace {

// New rows land beyond the old ones by about the length that this share of them fills at that end.
constexpr double tailShare = 0.025;
// In lengths of the column. A fit that is straight has an endless scale, but says nothing of what lies afar.
constexpr double maxReach = 1.5;
// Trust is halved where a linear fit has this leverage, or so many times its mean if that is more.
constexpr double halvingLeverage = 0.4;
constexpr double halvingMultiple = 4;

// An indicator has no tail to leave, and no corners.
std::vector<int> columnsOfNumbers(const Table& x, int count) {
  std::vector<int> columns;
  for (int j = 0; j < count; ++j) {
    const Extent extent = extentOf(x.column(j));
    const auto isInside = [&](double value) { return value > extent.min && value < extent.max; };
    if (std::ranges::any_of(x.column(j), isInside)) columns.push_back(j);
  }
  return columns;
}

}  // namespace

ColumnSupport::ColumnSupport(Values x, Values counts, double scaleBelow, double scaleAbove)
    : extent_(extentOf(x)) {
  const double longest = maxReach * extent_.length();
  reachBelow_ = std::max(quantile(x, tailShare, counts) - extent_.min, std::min(scaleBelow, longest));
  reachAbove_ = std::max(extent_.max - quantile(x, 1 - tailShare, counts), std::min(scaleAbove, longest));
}

double ColumnSupport::trustAt(double x) const {
  const double beyond = extent_.excessOf(x, 0);
  if (beyond == 0) return 1;
  const double reaches = beyond / (beyond < 0 ? reachBelow_ : reachAbove_);
  return exponential(-std::min(square(square(reaches)) / 4, 800.0));
}

Support::Support(const Table& x, Values weights, bool frequency, Values scales)
    : columns_(columnsOfNumbers(x, static_cast<int>(scales.size()))),
      design_(x.takeColumns(columns_), weights, {}) {
  for (const int j : columns_)
    supports_.emplace_back(x.column(j), frequency ? weights : Values(), scales[j], scales[j]);
  Table products = design_.crossProducts(design_.encode(x.takeColumns(columns_)), weights);
  maxLeverage_ = std::max(halvingLeverage, halvingMultiple * design_.size() / products(0, 0));
  inverse_ = NormalSystem(std::move(products)).inverse();
}

Column Support::trustAt(const Table& locations) const {
  const Table terms = design_.encode(locations.takeColumns(columns_)).numbers;
  const Table solved = product(terms, inverse_);
  Column trust(locations.rows());
  for (std::size_t row = 0; row < trust.size(); ++row) {
    double leverage = 0;
    for (int k = 0; k < terms.columns(); ++k) leverage += terms(row, k) * solved(row, k);
    trust[row] = 1 / (1 + integerPower(std::abs(leverage) / maxLeverage_, 3));
    for (std::size_t k = 0; k < columns_.size(); ++k)
      trust[row] *= supports_[k].trustAt(locations(row, columns_[k]));
  }
  return trust;
}

}  // namespace kernreg
