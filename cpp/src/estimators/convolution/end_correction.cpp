#include "estimators/convolution/end_correction.hpp"

#include <cmath>

#include "kernels/constants.hpp"
#include "local/overshoot_guard.hpp"

namespace kernreg {

EndCorrection::EndCorrection(const Spacings& spacings, const LocalSmoother& smoother)
    : spacings_(spacings),
      kernel_(smoother.kernel),
      derivative_(smoother.derivative),
      continuation_(smoother) {
  continuation_.kernel = kernel_.envelope();
  continuation_.degree = derivative_ + 1;
}

bool EndCorrection::reachesAnEnd(Window window) const {
  const double radius = integrationLimit(kernel_) * window.h;
  return window.centre - radius < spacings_.x.front() || window.centre + radius > spacings_.x.back();
}

EndCorrection::Change EndCorrection::change(const LocalFit& fit, int side) const {
  const auto [centre, h] = fit.window;
  const double edge = spacings_.x[point(side)] + side * spacings_.lengths[point(side)] / 2;
  const double limit = integrationLimit(kernel_);
  // Measured outwards, the kernel being symmetric.
  const double start = std::max(side * (edge - centre) / h, -limit);
  Change change;
  if (start >= limit) return change;

  const int panels = kernel_.isCompact() ? 1 : 16;
  for (int k = 0; k <= fit.degree; ++k) {
    Coefficients term{};
    term[k] = 1;
    const auto termAt = [&](double offset, int order) {
      return order > k ? 0 : fit.evaluateAtOffset(term, offset, order);
    };
    const auto beyond = [&](double u) { return kernel_(u) * termAt(side * u * h, derivative_); };
    double& total = change.onCoefficient[k];
    total = integrate(beyond, std::max(start, 0.0), limit, panels);
    if (start < 0) total += integrate(beyond, start, 0, panels);
    // The polynomial and its lower derivatives start with a jump.
    for (int order = 0; order < derivative_; ++order) {
      const int rest = derivative_ - order;
      total +=
          side * termAt(edge - centre, order) * step_.at((edge - centre) / h, rest) / integerPower(h, rest);
    }
  }
  change.onEnd = -change.onCoefficient[0];
  return change;
}

// What both ends add to the estimate.
double EndCorrection::correction(const LocalFit& fit) const {
  double total = 0;
  for (const int side : {-1, 1}) {
    const Change ofSide = change(fit, side);
    for (int k = 0; k <= fit.degree; ++k) total += ofSide.onCoefficient[k] * fit.coefficients[k];
    total += ofSide.onEnd * spacings_.y[point(side)];
  }
  return total;
}

// Under the guards of "auto", a line that would overshoot past an end is flattened.
LocalFit EndCorrection::guarded(const LocalFit& fit, double uncorrected) const {
  if (!continuation_.guarded || derivative_ > 0 || fit.degree < 1) return fit;
  const double added = correction(fit);
  const double overshoot = overshootOf(spacings_.tree, fit.window.centre, uncorrected + added);
  if (overshoot == 0) return fit;
  return fit.shrunkToMean(std::clamp(overshoot / (added - correction(fit.shrunkToMean(1))), 0.0, 1.0));
}

void EndCorrection::correctEstimates(const Windows& windows, Column& values) const {
  const Indices nearEnds = rowsWhere(windows.size(), [&](std::size_t i) { return reachesAnEnd(windows[i]); });
  if (nearEnds.empty()) return;

  // A few narrow windows do not repay the building of a tree.
  LocalSmoother smoother = continuation_;
  const PickedWindows picked(windows, nearEnds);
  const double limit = integrationLimit(smoother.kernel);
  const std::size_t fewRows = 2 * spacings_.x.size();
  std::size_t rowsWeighed = 0;
  for (std::size_t k = 0; k < picked.size() && rowsWeighed <= fewRows; ++k)
    rowsWeighed += rangeWithin(spacings_.x, picked[k].centre, limit * picked[k].h).size();
  smoother.direct = smoother.direct || rowsWeighed <= fewRows;
  smoother.forEachFit(spacings_.tree, picked, [&](std::size_t k, const LocalFit& fit) {
    double& value = values[nearEnds[k]];
    // A compact window with no row still covers steps if it lies between two.
    const double centre = fit.window.centre;
    if (fit.degree < 0 && (centre < spacings_.x.front() || centre > spacings_.x.back())) value = notANumber;
    value += correction(guarded(fit, value));
  });
}

void EndCorrection::correctWeights(Window window, Column& weights) const {
  double uncorrected = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) uncorrected += weights[i] * spacings_.y[i];
  const LocalFit fit = guarded(continuation_.fitAt(spacings_.tree, window), uncorrected);
  Coefficients onCoefficient{};
  for (const int side : {-1, 1}) {
    const Change ofSide = change(fit, side);
    for (int k = 0; k <= fit.degree; ++k) onCoefficient[k] += ofSide.onCoefficient[k];
    weights[point(side)] += ofSide.onEnd;
  }
  const Column throughFit = unitWeights(fit, continuation_.kernel, fit.dualOf(onCoefficient), spacings_.x);
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] += throughFit[i] * spacings_.weight(i);
}

}  // namespace kernreg
