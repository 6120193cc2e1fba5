#include "models/additive/surrogate.hpp"

#include <cmath>
#include <numbers>

#include "models/shared/preparation.hpp"
#include "multivariate/linear/linear_algebra.hpp"
#include "numerics/error.hpp"

namespace kernreg::models {
namespace {

// So many rows show how the curves move together. Coefficients and clusters need them all.
constexpr std::size_t sampledRows = 4000;
constexpr std::size_t maxKnots = 64;
// The slow movements are the ones that columns share.
constexpr double maxCosines = 10;
constexpr double maxCosinesInAll = 400;
constexpr double maxCells = 60'000'000;
// A curve of fewer degrees of freedom than this is taken for a line.
constexpr double straightDf = 1.25;
// A share of the diagonal that is added to it, so that a copied column gives a vast variance and not a
// failure.
constexpr double ridge = 1e-9;

Table inverseOf(Table matrix) {
  for (int k = 0; k < matrix.columns(); ++k) matrix(k, k) += matrix(k, k) > 1e-200 ? ridge * matrix(k, k) : 1;
  if (!factorCholesky(matrix)) fail(ErrorCode::invalidData, {"The columns' correlations are not finite."});
  return inverseFromCholesky(matrix);
}

Table blockOf(const Table& matrix, std::span<const int> terms) {
  Table block(terms.size(), static_cast<int>(terms.size()));
  for (int k = 0; k < block.columns(); ++k) {
    for (int i = 0; i < block.columns(); ++i) block(i, k) = matrix(terms[i], terms[k]);
  }
  return block;
}

double quadraticForm(const Table& matrix, std::span<const LinearDesign::Entry> entries) {
  double sum = 0;
  for (const auto& [term, value] : entries) {
    for (const auto& other : entries) sum += value * other.value * matrix(other.term, term);
  }
  return std::max(0.0, sum);
}

Column knotsOf(Values x) {
  const Column sorted = sortWithOrder(x.first(std::min(x.size(), sampledRows))).values;
  Column knots(maxKnots + 1);
  for (std::size_t k = 0; k <= maxKnots; ++k) knots[k] = sorted[k * (sorted.size() - 1) / maxKnots];
  knots.truncate(std::unique(knots.begin(), knots.end()) - knots.begin());
  return knots;
}

}  // namespace

void Surrogate::Basis::cosinesAt(double x, std::span<double> values) const {
  if (values.empty()) return;
  const double* right = std::upper_bound(knots.begin() + 1, knots.end() - 1, x);
  const double within = std::clamp((x - right[-1]) / (right[0] - right[-1]), 0.0, 1.0);
  const double rank =
      (static_cast<double>(right - 1 - knots.begin()) + within) / static_cast<double>(knots.size() - 1);
  values[0] = sine(std::numbers::pi * (0.5 - rank));
  for (std::size_t k = 1; k < values.size(); ++k)
    values[k] = 2 * values[0] * values[k - 1] - (k > 1 ? values[k - 2] : 1);
}

std::vector<Surrogate::Basis> Surrogate::chooseBases(const Dataset& data, const AdditiveShape& shape,
                                                     const AdditiveFit& fit) {
  const auto rows = static_cast<double>(data.size());
  const double spareRows = rows - static_cast<double>(fit.coefficients().size());
  const double inAll = std::min({maxCosinesInAll, spareRows / 2, maxCells / rows});
  std::vector<Basis> bases(shape.smoothColumns);
  for (int j = 0, next = data.x.columns(); j < shape.smoothColumns; ++j) {
    Basis& basis = bases[j];
    basis.knots = knotsOf(data.x.column(j));
    const double wanted = fit.df(j) > straightDf ? std::ceil(fit.df(j)) : 0;
    const double distinct = static_cast<double>(basis.knots.size());
    basis.cosines = static_cast<int>(
        std::max(0.0, std::min({wanted, maxCosines, distinct - 2, inAll / shape.smoothColumns})));
    basis.firstColumn = std::exchange(next, next + basis.cosines);
  }
  return bases;
}

Table Surrogate::expand(const Table& x) const {
  Table expanded(x.rows(), bases_.empty() ? x.columns() : bases_.back().firstColumn + bases_.back().cosines);
  std::copy_n(x.data(), x.rows() * x.columns(), expanded.data());
  for (int j = 0; j < std::ssize(bases_); ++j) {
    const Basis& basis = bases_[j];
    Column values(basis.cosines);
    for (std::size_t row = 0; row < x.rows(); ++row) {
      basis.cosinesAt(x(row, j), values);
      for (int k = 0; k < basis.cosines; ++k) expanded(row, basis.firstColumn + k) = values[k];
    }
  }
  return expanded;
}

Surrogate::Surrogate(const Dataset& data, const AdditiveShape& shape, const AdditiveFit& fit,
                     double dispersion)
    : bases_(chooseBases(data, shape, fit)) {
  const bool needsSandwich = shape.smoothColumns < data.x.columns() || !data.clusters.empty();
  const std::size_t count = needsSandwich ? data.size() : std::min(data.size(), sampledRows);
  const Table x = expand(sliceRows(data.x, 0, count));
  design_ = std::make_unique<LinearDesign>(x, Values(data.weights).first(count), shape.factors);
  const LinearDesign::Rows rows = design_->encode(x);

  Column information(count);
  Column scores(count);
  for (std::size_t row = 0; row < count; ++row) {
    const MeanAt at(shape.family, fit.outcome.linearPredictor[row]);
    information[row] = data.weights[row] * at.variance;
    scores[row] = data.weights[row] * (data.y[row] - at.mean);
  }
  const Table products = scaled(design_->crossProducts(rows, information),
                                static_cast<double>(data.size()) / static_cast<double>(count));
  const Table inverse = inverseOf(products.copy());
  covariances_.plain = scaled(inverse.copy(), dispersion);
  interceptVariance_ = dispersion / products(0, 0);
  separateTerms(products, inverse, dispersion);
  if (!needsSandwich) return;

  const auto termsOf = [&](std::size_t row, std::vector<LinearDesign::Entry>& entries) {
    design_->entriesOf(rows, row, entries);
  };
  covariances_.robust =
      sandwich(inverse, {termsOf, scores, information, data.clusters}, fit.outcome.residualDf);
  covariances_.clustered = !data.clusters.empty();
}

void Surrogate::separateTerms(const Table& products, const Table& inverse, double dispersion) {
  for (int j = 0; j < std::ssize(bases_); ++j) {
    Basis& basis = bases_[j];
    basis.terms = {design_->parts()[j].first};
    for (int k = 0; k < basis.cosines; ++k)
      basis.terms.push_back(design_->parts()[basis.firstColumn + k].first);
    const Table own = blockOf(products, basis.terms);
    const Table together = blockOf(inverse, basis.terms);
    basis.alone = scaled(inverseOf(own.copy()), dispersion);
    basis.inflation = 0;
    for (int k = 0; k < own.columns(); ++k)
      basis.inflation += dot(together.column(k), own.column(k)) / own.columns();
  }
}

Surrogate::TermVariance Surrogate::termVariance(int column, double x) const {
  const Basis& basis = bases_[column];
  Column cosines(basis.cosines);
  basis.cosinesAt(x, cosines);
  std::vector<LinearDesign::Entry> entries{{0, design_->parts()[column].termAt(x)}};
  for (int k = 0; k < basis.cosines; ++k)
    entries.push_back({k + 1, design_->parts()[basis.firstColumn + k].termAt(cosines[k])});
  const double alone = quadraticForm(basis.alone, entries);

  for (LinearDesign::Entry& entry : entries) entry.term = basis.terms[entry.term];
  const double plain = quadraticForm(covariances_.plain, entries);
  const double usual = covariances_.clustered ? quadraticForm(covariances_.robust, entries) : plain;
  const double ownShare = plain > alone ? alone / plain : 1;
  return {usual * ownShare, usual * (1 - ownShare)};
}

Column Surrogate::variances(const Table& locations) const {
  const LinearDesign::Rows rows = design_->encode(expand(locations));
  std::vector<LinearDesign::Entry> entries;
  Column result(locations.rows());
  for (std::size_t row = 0; row < result.size(); ++row) {
    design_->entriesOf(rows, row, entries);
    result[row] = quadraticForm(covariances_.plain, entries);
    // The sandwich sees no error in a level that lies within one cluster.
    if (covariances_.clustered)
      result[row] = std::max(result[row], quadraticForm(covariances_.robust, entries));
  }
  return result;
}

}  // namespace kernreg::models
