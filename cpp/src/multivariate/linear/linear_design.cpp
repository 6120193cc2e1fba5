#include "multivariate/linear/linear_design.hpp"

#include <algorithm>

#include "multivariate/linear/linear_algebra.hpp"

namespace kernreg {
namespace {

// In spreads. The squares of farther values could overflow.
constexpr double maxDistance = 1e50;
constexpr std::size_t blockRows = 1024;

int findLevel(Values levels, double code) {
  const auto found = std::ranges::lower_bound(levels, code);
  return found != levels.end() && *found == code ? static_cast<int>(found - levels.begin()) : -1;
}

std::vector<double> sharesOf(Values levels, Values codes, Values weights) {
  std::vector<double> shares(levels.size());
  double total = 0;
  for (std::size_t row = 0; row < codes.size(); ++row) {
    const double weight = weights.empty() ? 1 : weights[row];
    shares[findLevel(levels, codes[row])] += weight;
    total += weight;
  }
  for (double& share : shares) share /= total;
  return shares;
}

// The lower triangle of Xᵀ W X.
Table denseCrossProducts(const Table& x, Values weights) {
  Table products(x.columns(), x.columns(), 0);
  for (std::size_t first = 0; first < x.rows(); first += blockRows) {
    Table block(x.columns(), static_cast<int>(std::min(blockRows, x.rows() - first)));
    for (int i = 0; i < block.columns(); ++i) {
      const double root = weights.empty() ? 1 : std::sqrt(weights[first + i]);
      for (int j = 0; j < x.columns(); ++j) block(j, i) = root * x(first + i, j);
    }
    addOuterProducts(products, block);
  }
  return products;
}

}  // namespace

std::vector<double> levelsOf(Values codes) {
  Column sorted = sortWithOrder(codes).values;
  return {sorted.begin(), std::unique(sorted.begin(), sorted.end())};
}

double LinearDesign::Part::termAt(double x) const {
  return std::clamp(scale.standardise(x), -maxDistance, maxDistance);
}

double LinearDesign::Part::effectOf(int level, Values coefficients) const {
  return level > 0 ? coefficients[first + level - 1] : 0;
}

double LinearDesign::Part::meanEffect(Values coefficients) const {
  double mean = 0;
  for (int level = 1; level < std::ssize(levels); ++level)
    mean += shares[level] * effectOf(level, coefficients);
  return mean;
}

LinearDesign::LinearDesign(const Table& x, Values weights, std::span<const int> factors)
    : parts_(x.columns()) {
  for (int j = 0; j < x.columns(); ++j) {
    Part& part = parts_[j];
    part.first = size_;
    if (std::ranges::count(factors, j) > 0) {
      part.levels = levelsOf(x.column(j));
      part.shares = sharesOf(part.levels, x.column(j), weights);
      factorColumns_.push_back(j);
    } else {
      part.scale = momentsOf(x.column(j), weights);
      numberTerms_.push_back(size_);
    }
    size_ += part.size();
  }
}

LinearDesign::Rows LinearDesign::encode(const Table& x) const {
  Rows rows{Table(x.rows(), static_cast<int>(numberTerms_.size())), {}};
  std::ranges::fill(rows.numbers.column(0), 1.0);
  for (int j = 0, next = 1; j < std::ssize(parts_); ++j) {
    const Part& part = parts_[j];
    if (part.isFactor()) {
      std::ranges::transform(x.column(j), rows.factors.emplace_back(x.rows()).begin(),
                             [&](double code) { return findLevel(part.levels, code); });
    } else {
      std::ranges::transform(x.column(j), rows.numbers.column(next++).begin(),
                             [&](double value) { return part.termAt(value); });
    }
  }
  return rows;
}

void LinearDesign::entriesOf(const Rows& rows, std::size_t row, std::vector<Entry>& entries) const {
  entries.clear();
  for (int k = 0; k < rows.numbers.columns(); ++k) entries.push_back({numberTerms_[k], rows.numbers(row, k)});
  for (std::size_t f = 0; f < rows.factors.size(); ++f) {
    const int level = rows.factors[f][row];
    if (level > 0) entries.push_back({parts_[factorColumns_[f]].first + level - 1, 1});
  }
}

Table LinearDesign::crossProducts(const Rows& rows, Values weights) const {
  Table products(size_, size_, 0);
  const Table ofNumbers = denseCrossProducts(rows.numbers, weights);
  for (int k = 0; k < ofNumbers.columns(); ++k) {
    for (int i = k; i < ofNumbers.columns(); ++i)
      products(numberTerms_[i], numberTerms_[k]) = ofNumbers(i, k);
  }
  std::vector<Entry> entries;
  for (std::size_t row = 0; row < rows.size() && !rows.factors.empty(); ++row) {
    entriesOf(rows, row, entries);
    const double weight = weights.empty() ? 1 : weights[row];
    for (std::size_t indicator = numberTerms_.size(); indicator < entries.size(); ++indicator) {
      for (std::size_t other = 0; other <= indicator; ++other) {
        const auto [earlier, later] = std::minmax(entries[indicator].term, entries[other].term);
        products(later, earlier) += weight * entries[other].value;
      }
    }
  }
  symmetrise(products);
  return products;
}

Column LinearDesign::sums(const Rows& rows, Values values) const {
  Column totals(size_, 0.0);
  for (int k = 0; k < rows.numbers.columns(); ++k)
    totals[numberTerms_[k]] = dot(rows.numbers.column(k), values);
  for (std::size_t f = 0; f < rows.factors.size(); ++f) {
    const int first = parts_[factorColumns_[f]].first;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (const int level = rows.factors[f][row]; level > 0) totals[first + level - 1] += values[row];
    }
  }
  return totals;
}

Column LinearDesign::evaluate(const Rows& rows, Values coefficients) const {
  Column values(rows.size(), 0.0);
  for (int k = 0; k < rows.numbers.columns(); ++k)
    addMultiple(values, coefficients[numberTerms_[k]], rows.numbers.column(k));
  for (std::size_t f = 0; f < rows.factors.size(); ++f) {
    const Part& part = parts_[factorColumns_[f]];
    const double mean = part.meanEffect(coefficients);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const int level = rows.factors[f][row];
      values[row] += level < 0 ? mean : part.effectOf(level, coefficients);
    }
  }
  return values;
}

}  // namespace kernreg
