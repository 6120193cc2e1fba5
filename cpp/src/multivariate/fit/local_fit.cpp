#include "multivariate/fit/local_fit.hpp"

#include <algorithm>
#include <cmath>

namespace kernreg::multivariate {
namespace {

// Σ W a b for several columns b in one pass, so that W a is loaded and multiplied once.
template <int Count>
void sumAgainst(const double* weights, const double* a, const double* const* columns, std::size_t size,
                double* sums) {
  std::array<const double*, Count> b;
  std::copy_n(columns, Count, b.begin());
  std::array<Double2, Count> total{};
  for (std::size_t i = 0; i < size; i += 2) {
    const Double2 weighted = load2(weights + i) * load2(a + i);
    for (int k = 0; k < Count; ++k) total[k] += weighted * load2(b[k] + i);
  }
  for (int k = 0; k < Count; ++k) sums[k] = laneSum(total[k]);
}

constexpr std::array sumsByCount{sumAgainst<1>, sumAgainst<2>, sumAgainst<3>, sumAgainst<4>, sumAgainst<5>};

}  // namespace

void Block::evaluate(Values coefficients, BlockColumn& out) const {
  const std::size_t rows = size;
  for (std::size_t i = 0; i < rows; i += 2) store2(&out[i], splat(coefficients[0]));
  for (std::size_t term = 1; term < terms.size(); ++term) {
    const double* values = terms[term];
    const Double2 coefficient = splat(coefficients[term]);
    for (std::size_t i = 0; i < rows; i += 2)
      store2(&out[i], load2(&out[i]) + coefficient * load2(values + i));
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
      terms_(equations_.terms()),
      qr_(equations_.terms()),
      termScales_(equations_.terms(), 1) {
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
      for (std::size_t i = 0; i < size; i += 2) store2(product + i, load2(parent + i) * load2(u + i));
    }
    visit({first, size, terms_, rows_.y() + first, rows_.weights() + first});
  }
}

void LocalFit::add(const Block& block) {
  constexpr int maxCount = sumsByCount.size();
  for (int term = 0; term < equations_.terms(); ++term) {
    // Against y, here numbered −1, and against the terms up to this one.
    for (int from = -1; from <= term; from += maxCount) {
      const int count = std::min(maxCount, term + 1 - from);
      std::array<const double*, maxCount> columns;
      std::array<double, maxCount> sums;
      for (int k = 0; k < count; ++k) columns[k] = from + k < 0 ? block.y : block.terms[from + k];
      sumsByCount[count - 1](block.weights, block.terms[term], columns.data(), block.size, sums.data());
      for (int k = 0; k < count; ++k) {
        (from + k < 0 ? equations_.response(term) : equations_.moment(term, from + k)) += sums[k];
      }
    }
  }
}

void LocalFit::sum(Rewrite rewrite) {
  equations_.clear();
  forEachBlock([&](Block block) {
    rewrite(block);
    add(block);
  });
}

// Cells spread about their centres, which adds to the sums of the slopes alone.
void LocalFit::addScatter() {
  const Table& ofCells = rows_.sample().scatter;
  scatter_.assign(ofCells.rows() / 2, Double2{});
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const double* cell = ofCells.column(static_cast<int>(rows_.source(i))).data();
    const Double2 weight = splat(rows_.weights()[i]);
    for (Double2& sum : scatter_) {
      sum += weight * load2(cell);
      cell += 2;
    }
  }
  const double narrowing = 1 / rows_.widening();
  const auto sumAt = [this](int entry) { return scatter_[entry / 2][entry % 2]; };
  for (int term = 1, entry = 0; term < equations_.terms(); ++term) {
    equations_.response(term) += narrowing * sumAt(entry++);
    for (int other = 1; other <= term; ++other)
      equations_.moment(term, other) += square(narrowing) * sumAt(entry++);
  }
}

// Sums of squares square the condition number. Where that matters, the rows are orthogonalised instead.
bool LocalFit::solveSummed(Rewrite rewrite, int maxDegree) {
  if (!equations_.solve(maxDegree)) return false;
  if (!equations_.isIllConditioned()) return true;
  qr_.start(rows_.size());
  forEachBlock([&](Block block) {
    rewrite(block);
    qr_.add(block.terms, block.y, {block.weights, block.size});
  });
  qr_.finish();
  equations_.solve(qr_, maxDegree);
  return true;
}

bool LocalFit::solve(std::optional<int> maxDegree) {
  const auto asTheyAre = [](Block&) {};
  sum(asTheyAre);
  mean_ = equations_.response(0) / equations_.moment(0, 0);
  const int degree = maxDegree.value_or(equations_.basis().back().degree);
  if (rows_.sample().scatter.rows() == 0) return solveSummed(asTheyAre, degree);
  addScatter();
  return equations_.solve(degree);
}

bool LocalFit::dependsOnTailRows() {
  for (int index = 1; index < equations_.terms(); ++index) {
    const Term& term = equations_.basis()[index];
    // A window wider than a column leaves its terms small at every row, those in the tail too.
    termScales_[index] = termScales_[term.parent] * std::min(1.0, square(rows_.widthOfData(term.column)));
    if (!term.aliased && equations_.pivot(index) < 1e-3 * termScales_[index] * equations_.moment(0, 0))
      return true;
  }
  const double varianceInflation = equations_.influence()[0] * equations_.moment(0, 0);
  return varianceInflation > 100 || equations_.isIllConditioned();
}

}  // namespace kernreg::multivariate
