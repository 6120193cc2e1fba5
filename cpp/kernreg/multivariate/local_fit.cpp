#include "kernreg/multivariate/local_fit.hpp"

#include <algorithm>
#include <cmath>

namespace kernreg::multivariate {
namespace {

constexpr int mostRefinements = 6;

// Σ W a b for several columns b in one pass, so that W a is loaded and multiplied once.
template <int Count>
void sumAgainst(const double* weights, const double* a, const double* const* columns, std::size_t size,
                double* sums) {
  std::array<const double*, Count> b;
  std::copy_n(columns, Count, b.begin());
  std::array<Pair, Count> total{};
  for (std::size_t i = 0; i < size; i += 2) {
    const Pair weighted = loadPair(weights + i) * loadPair(a + i);
    for (int k = 0; k < Count; ++k) total[k] += weighted * loadPair(b[k] + i);
  }
  for (int k = 0; k < Count; ++k) sums[k] = laneSum(total[k]);
}

constexpr std::array sumsByCount{sumAgainst<1>, sumAgainst<2>, sumAgainst<3>, sumAgainst<4>, sumAgainst<5>};

}  // namespace

void Block::evaluate(Values coefficients, BlockColumn& out) const {
  const std::size_t rows = size;
  for (std::size_t i = 0; i < rows; i += 2) storePair(&out[i], both(coefficients[0]));
  for (std::size_t term = 1; term < terms.size(); ++term) {
    const double* values = terms[term];
    const Pair coefficient = both(coefficients[term]);
    for (std::size_t i = 0; i < rows; i += 2)
      storePair(&out[i], loadPair(&out[i]) + coefficient * loadPair(values + i));
  }
}

double sumProducts(const double* a, const double* b, const double* c, std::size_t size) {
  double sum = 0;
  sumAgainst<1>(a, b, &c, size, &sum);
  return sum;
}

LocalFit::LocalFit(const Neighbourhood& rows, Basis basis)
    : rows_(rows),
      equations_(std::move(basis)),
      products_(blockSize, equations_.terms()),
      terms_(equations_.terms()) {
  std::ranges::fill(products_.column(0), 1);
  for (int term = 0; term < equations_.terms(); ++term) terms_[term] = products_.column(term).data();
}

void LocalFit::forEachBlock(FunctionRef<void(const Block&)> visit) {
  for (std::size_t first = 0; first < rows_.size(); first += blockSize) {
    const std::size_t size = std::min(blockSize, rows_.size() - first);
    for (int index = 1; index < equations_.terms(); ++index) {
      const Term& term = equations_.basis()[index];
      const double* u = rows_.offsets(term.column) + first;
      if (term.degree == 1) {
        terms_[index] = u;
        continue;
      }
      const double* parent = terms_[term.parent];
      double* product = products_.column(index).data();
      for (std::size_t i = 0; i < size; i += 2)
        storePair(product + i, loadPair(parent + i) * loadPair(u + i));
    }
    visit({first, size, terms_, rows_.y() + first, rows_.weights() + first});
  }
}

void LocalFit::add(const Block& block, const double* weights, const double* y) {
  constexpr int most = sumsByCount.size();
  for (int term = 0; term < equations_.terms(); ++term) {
    // Against y, here numbered −1, and against the terms up to this one.
    for (int from = -1; from <= term; from += most) {
      const int count = std::min(most, term + 1 - from);
      std::array<const double*, most> columns;
      std::array<double, most> sums;
      for (int k = 0; k < count; ++k) columns[k] = from + k < 0 ? y : block.terms[from + k];
      sumsByCount[count - 1](weights, block.terms[term], columns.data(), block.size, sums.data());
      for (int k = 0; k < count; ++k) {
        (from + k < 0 ? equations_.response(term) : equations_.moment(term, from + k)) += sums[k];
      }
    }
  }
}

bool LocalFit::solve(int mostDegree) {
  equations_.clear();
  forEachBlock([&](const Block& block) { add(block, block.weights, block.y); });
  if (!equations_.solve(mostDegree)) return false;
  mean_ = equations_.response(0) / equations_.moment(0, 0);
  if (!equations_.isFragile()) return true;
  for (int round = 0; round < mostRefinements; ++round) {
    const double before = equations_.coefficients()[0];
    refine();
    if (std::abs(equations_.coefficients()[0] - before) <= 1e-11 * std::abs(before)) break;
  }
  return true;
}

// Normal equations square the condition number. Fitting the residuals, taken row by row, wins the digits
// back.
void LocalFit::refine() {
  for (int term = 0; term < equations_.terms(); ++term) equations_.response(term) = 0;
  forEachBlock([&](const Block& block) {
    BlockColumn residuals;
    block.evaluate(equations_.coefficients(), residuals);
    for (std::size_t i = 0; i < block.size; ++i) residuals[i] = block.y[i] - residuals[i];
    for (int term = 0; term < equations_.terms(); ++term) {
      equations_.response(term) +=
          sumProducts(block.weights, block.terms[term], residuals.data(), block.size);
    }
  });
  equations_.correct();
}

// A term marked in error is only left out where a window loses it anyway, so some of the rows suffice.
Basis basisFor(const Sample& sample, int degree) {
  Basis basis = polynomialBasis(sample.continuous, degree);
  const Sample some = sample.take(pollRows(sample.size(), 500 + 2 * basis.size()));

  Window everything{&kernelNamed("uniform"), false, std::vector<double>(sample.columns())};
  std::vector<double> middle(sample.columns());
  for (int j = 0; j < sample.continuous; ++j) {
    const double width = extentOf(some.data.x.column(j)).length();
    everything.steepness[j] = width > 0 ? 0.5 / width : 0;
    middle[j] = typicalValue(some.data.x.column(j));
  }
  const RowTree tree(some, everything, false);
  Neighbourhood neighbourhood(some, tree);
  neighbourhood.gather(everything, middle);
  LocalFit fit(neighbourhood, std::move(basis));
  fit.solve();
  fit.equations().markAliases();
  return fit.equations().basis();
}

}  // namespace kernreg::multivariate
