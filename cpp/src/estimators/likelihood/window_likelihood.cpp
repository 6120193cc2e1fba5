#include "estimators/likelihood/window_likelihood.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/ldl.hpp"

namespace kernreg {
namespace {

// Beyond this η, the mean is as good as 0 or 1.
constexpr double saturated = 40;

}  // namespace

Coefficients taylorAt(Coefficients beta, int degree, double v) {
  for (int k = 0; k < degree; ++k) {
    for (int j = degree - 1; j >= k; --j) beta[j] += v * beta[j + 1];
  }
  return beta;
}

std::optional<Coefficients> WindowLikelihood::maximise(int degree, const Coefficients& guess,
                                                       double maxEffect) {
  degree_ = degree;
  maxEffect_ = maxEffect;
  Coefficients beta = taylorAt(guess, degree, basis_.centre);
  for (int k = 1; k <= degree; ++k) beta[k] *= integerPower(basis_.halfWidth, k);
  gather(beta);
  if (!maximiseByIrls(*this, std::span(beta).first(degree + 1))) return {};
  return inUnitsOfX(beta);
}

void WindowLikelihood::evaluate(Values beta, std::span<double> score) {
  Coefficients coefficients{};
  std::ranges::copy(beta, coefficients.begin());
  sums_ = scoreAndInformation(coefficients);
  for (int k = 0; k <= degree_; ++k) score[k] = sums_.sums[k].weightedY();
}

bool WindowLikelihood::solve(Values beta, std::span<double> step) {
  Coefficients minPivot{};
  for (int k = 0; k <= degree_; ++k) minPivot[k] = rankTolerance * sums_.sums[2 * k].weight();
  const LocalFit newton(sums_, degree_, minPivot);
  if (newton.degree < degree_) return false;
  std::copy_n(newton.coefficients.begin(), step.size(), step.begin());
  return std::ranges::none_of(beta.subspan(1), [&](double effect) { return std::abs(effect) > maxEffect_; });
}

// The rows lie within about 1 of v = 0.
double WindowLikelihood::squaredLength(Values step, double /*decrement*/) const {
  double length = 0;
  for (const double change : step) length += std::abs(change);
  return square(length);
}

// Whether η moves by at most `limit` on a cell, or stays where the mean no longer responds.
bool WindowLikelihood::isSmoothOn(Frame cell, const Coefficients& beta, double limit) const {
  const double v = (cell.centre - start_.window.centre - basis_.centre) / basis_.halfWidth;
  const Coefficients eta = taylorAt(beta, degree_, v);
  // The nodes follow a straight η much farther than a curved one, so each higher power counts for more.
  constexpr double perPower = 8;
  const double width = cell.halfWidth / basis_.halfWidth;
  double movement = 0;
  double strain = 0;
  for (int k = degree_; k > 0; --k) {
    movement = (movement + std::abs(eta[k])) * width;
    strain = (perPower * strain + std::abs(eta[k])) * width;
  }
  const double depth = family_ == Family::binomial ? std::abs(eta[0]) : -eta[0];
  return strain <= limit || depth - movement > saturated;
}

void WindowLikelihood::gather(const Coefficients& beta) {
  // Where the rows fill the window, those in a Gaussian's tails need not keep their relative accuracy.
  const Window window = start_.window;
  const bool isFilled = basis_.halfWidth > window.h / 2 && std::abs(basis_.centre) < window.h;
  nodes_.gather(kernelSums_, window, start_.nearestSquared, range_, [&](Frame cell) {
    return isSmoothOn(cell, beta, 0.5) && (isFilled || kernelSums_.keepsRelativeAccuracy(window, cell));
  });
}

// Σ wK (variance, y − mean) vʲ: a Newton step is the least-squares solve on these.
LocalSums WindowLikelihood::scoreAndInformation(const Coefficients& beta) {
  if (!std::ranges::all_of(nodes_.cells, [&](Frame cell) { return isSmoothOn(cell, beta, 1); })) gather(beta);

  LocalSums sums(start_.window, basis_, 2 * degree_ + 1);
  const Values offsets = nodes_.offsets;
  const double perUnit = basis_.perUnit();
  Buffer<Mass> working(offsets.size());
  for (std::size_t i = 0; i < offsets.size(); i += 2) {
    const std::array pair{i, std::min(i + 1, offsets.size() - 1)};
    const Double2 v = (Double2{offsets[pair[0]], offsets[pair[1]]} - basis_.centre) * perUnit;
    Double2 eta{};
    for (int k = degree_; k >= 0; --k) eta = eta * v + beta[k];
    const auto [mean, variance] = momentsAt(family_, eta);
    for (int lane = 0; lane < 2; ++lane) {
      const Mass mass = nodes_.masses[pair[lane]];
      working[pair[lane]] =
          Mass{mass.weight() * variance[lane], mass.weightedY() - mass.weight() * mean[lane]};
    }
  }
  addMoments(offsets, working.data(), nullptr, basis_, sums.used());
  return sums;
}

Coefficients WindowLikelihood::inUnitsOfX(const Coefficients& beta) const {
  Coefficients eta = taylorAt(beta, degree_, -basis_.centre / basis_.halfWidth);
  for (int k = 1; k <= degree_; ++k) eta[k] /= integerPower(basis_.halfWidth, k);
  return eta;
}

}  // namespace kernreg
