#include "estimators/quantile/window.hpp"

#include <algorithm>

#include "numerics/numbers.hpp"
#include "numerics/search.hpp"

namespace kernreg::quantile_regression {
namespace {

constexpr double support = 3;

}  // namespace

Double2 NormalMatrix::solve(Double2 sums, int degree) const {
  const double mean = u / ones;
  const double spread = uu - mean * u;
  const double slope = degree > 0 && spread > 1e-10 * uu ? (sums[1] - mean * sums[0]) / spread : 0;
  return Double2{sums[0] / ones - mean * slope, slope};
}

Window::Window(const Smoothing& smoothing, Values precision, int centre)
    : precision_(precision), degree_(smoothing.degree) {
  const Values position = smoothing.position;
  const int size = static_cast<int>(position.size());
  // On a circle, places run on through the turns on each side. At half a period a fit is level.
  const bool wraps = smoothing.period > 0;
  const int turns = wraps ? 2 : 0;
  const double bandwidth =
      std::clamp(smoothing.bandwidths[centre], 1e-300, wraps ? smoothing.period / 2 : 1e100);
  const double perBandwidth = 1 / bandwidth;
  const auto termAt = [&](int place) {
    const int bin = wraps ? place % size : place;
    const int turn = wraps ? place / size - turns : 0;
    const double u = (position[bin] - position[centre] + turn * smoothing.period) * perBandwidth;
    return Term{bin, u, integerPower(1 - u * u * (1 / square(support)), 3)};
  };
  const int middle = turns * size + centre;
  const int first = partitionPoint(0, middle, [&](int place) { return !(termAt(place).kernel > 0); });
  const int end =
      partitionPoint(middle + 1, (2 * turns + 1) * size, [&](int place) { return termAt(place).kernel > 0; });

  terms_ = Buffer<Term>(end - first);
  NormalMatrix matrix;
  Double2 own{};
  for (int place = first; place < end; ++place) {
    const Term term = terms_[place - first] = termAt(place);
    matrix.add(term.u, term.kernel * precision[term.bin]);
    if (term.bin == centre) own += term.kernel * Double2{1, term.u};
  }
  matrix_ = matrix;
  influence_ = matrix_.solve(Double2{1, 0}, degree_);
  leveragePerPrecision_ = laneSum(influence_ * own);
}

Double2 Window::fit(Values values) const {
  Double2 sums{};
  for (const auto [bin, u, kernel] : terms_) sums += kernel * precision_[bin] * values[bin] * Double2{1, u};
  return matrix_.solve(sums, degree_);
}

}  // namespace kernreg::quantile_regression
