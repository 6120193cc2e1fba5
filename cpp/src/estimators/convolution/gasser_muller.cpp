#include "estimators/convolution/gasser_muller.hpp"

#include <cmath>

#include "estimators/local_polynomial/local_polynomial.hpp"
#include "kernels/constants.hpp"
#include "local/overshoot_guard.hpp"

namespace kernreg {
namespace {

// The change in an estimate when the level continuation past one end gives way to a polynomial:
// Σ onCoefficient[k] βₖ + onEnd × y at that end.
struct EndChange {
  Coefficients onCoefficient{};
  double onEnd = 0;
};

class Ends {
 public:
  Ends(const Spacings& spacings, const SmoothOptions& options, const StepResponse& step)
      : spacings_(spacings), kernel_(options.kernel), derivative_(options.derivative), step_(step) {}

  LocalModel model(const SmoothOptions& options) const {
    LocalModel model = localModel(options);
    model.kernel = kernel_.envelope();
    model.degree = derivative_ + 1;
    return model;
  }

  // `side` is −1 for the left end and 1 for the right.
  std::size_t point(int side) const { return side < 0 ? 0 : spacings_.x.size() - 1; }

  bool areReachedBy(Window window) const {
    const double radius = integrationLimit(kernel_) * window.h;
    return window.centre - radius < spacings_.x.front() || window.centre + radius > spacings_.x.back();
  }

  EndChange change(const LocalFit& fit, int side) const {
    const auto [centre, h] = fit.window;
    const double edge = spacings_.x[point(side)] + side * spacings_.lengths[point(side)] / 2;
    const double limit = integrationLimit(kernel_);
    // Measured outwards, the kernel being symmetric.
    const double start = std::max(side * (edge - centre) / h, -limit);
    EndChange change;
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
  double correction(const LocalFit& fit) const {
    double total = 0;
    for (const int side : {-1, 1}) {
      const EndChange ofSide = change(fit, side);
      for (int k = 0; k <= fit.degree; ++k) total += ofSide.onCoefficient[k] * fit.coefficients[k];
      total += ofSide.onEnd * spacings_.y[point(side)];
    }
    return total;
  }

  // An automatic bandwidth promises no spikes, so a line that would make one past an end is flattened.
  LocalFit steadied(const LocalModel& model, const LocalFit& fit, double uncorrected) const {
    if (model.steadyDegree > 0 || fit.degree < 1) return fit;
    const double added = correction(fit);
    const double spike = spikeOf(spacings_.tree, fit.window.centre, uncorrected + added);
    if (spike == 0) return fit;
    return fit.drawnToMean(std::clamp(spike / (added - correction(fit.drawnToMean(1))), 0.0, 1.0));
  }

 private:
  const Spacings& spacings_;
  const Kernel& kernel_;
  int derivative_;
  const StepResponse& step_;
};

}  // namespace

GasserMuller::GasserMuller(const SortedSample& sample)
    : response_(sample.response),
      spacings_(sample, Spacings::Stretch::betweenMidpoints),
      steps_(spacings_.x, spacings_.y) {}

void GasserMuller::correctEnds(const SmoothOptions& options, const Windows& windows, Column& values) const {
  const StepResponse step(options.kernel);
  const Ends ends(spacings_, options, step);
  const Indices nearEnds =
      rowsWhere(windows.size(), [&](std::size_t i) { return ends.areReachedBy(windows[i]); });
  if (nearEnds.empty()) return;

  // A few narrow windows do not repay the building of a tree.
  LocalModel model = ends.model(options);
  const PickedWindows picked(windows, nearEnds);
  const double limit = integrationLimit(model.kernel);
  const std::size_t fewRows = 2 * spacings_.x.size();
  std::size_t rowsWeighed = 0;
  for (std::size_t k = 0; k < picked.size() && rowsWeighed <= fewRows; ++k)
    rowsWeighed += rangeWithin(spacings_.x, picked[k].centre, limit * picked[k].h).size();
  model.direct = model.direct || rowsWeighed <= fewRows;
  forEachFit(spacings_.tree, model, picked, [&](std::size_t k, const LocalFit& fit) {
    double& value = values[nearEnds[k]];
    // A compact window with no row still covers steps if it lies between two.
    const double centre = fit.window.centre;
    if (fit.degree < 0 && (centre < spacings_.x.front() || centre > spacings_.x.back())) value = notANumber;
    value += ends.correction(ends.steadied(model, fit, value));
  });
}

Estimate GasserMuller::estimate(const SmoothOptions& options, Targets targets, Column bandwidths) const {
  const auto evaluate = [&](const Windows& windows) {
    WindowValues fits(windows.size());
    fits.values =
        steps_.convolve(options.kernel, options.derivative, options.algorithm == Algorithm::direct, windows);
    if (options.correctBoundary) correctEnds(options, windows, fits.values);
    return fits;
  };
  Estimate estimate;
  estimate.y = evaluateOrInterpolate(spacings_.tree, localModel(options).spec(), {targets.x, bandwidths},
                                     farthestRow(options, targets.kind), evaluate)
                   .values;
  for (double& value : estimate.y) value = response_.restore(value, options.derivative);
  estimate.bandwidths = std::move(bandwidths);
  return estimate;
}

Column GasserMuller::weights(const SmoothOptions& options, Window window) const {
  const int derivative = options.derivative;
  const StepResponse step(options.kernel);
  const double scale = 1 / integerPower(window.h, derivative);
  const Values midpoints = steps_.midpoints();
  Column weights(spacings_.x.size());
  double before = derivative == 0 ? 1 : 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double after =
        i < midpoints.size() ? step.at((midpoints[i] - window.centre) / window.h, derivative) : 0;
    weights[i] = (before - after) * scale;
    before = after;
  }
  if (!options.correctBoundary) return weights;

  const Ends ends(spacings_, options, step);
  const LocalModel model = ends.model(options);
  double uncorrected = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) uncorrected += weights[i] * spacings_.y[i];
  const LocalFit fit = ends.steadied(model, fitAt(spacings_.tree, model, window), uncorrected);
  Coefficients onCoefficient{};
  for (const int side : {-1, 1}) {
    const EndChange change = ends.change(fit, side);
    for (int k = 0; k <= fit.degree; ++k) onCoefficient[k] += change.onCoefficient[k];
    weights[ends.point(side)] += change.onEnd;
  }
  const Column throughFit = unitWeights(fit, model.kernel, fit.dualOf(onCoefficient), spacings_.x);
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] += throughFit[i] * spacings_.weight(i);
  return weights;
}

}  // namespace kernreg
